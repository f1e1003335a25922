"""The puzzles that come with the client: a heading, and then a line for each."""

from collections.abc import Hashable
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct

from nox_client.errors import ClientError
from nox_client.language import _
from nox_client.puzzles.puzzle import Puzzle
from nox_protocol.game.puzzle import answers

BOOK = Path(__file__).with_name("book.jsonl")
VERSION = 2
_FIRST_DAY = date(2026, 12, 1)


class _Heading(Struct, frozen=True):
    version: int
    games: int


class Entry(Puzzle, frozen=True):
    """A puzzle with what only a longer search than a review's can tell."""

    costs: tuple[int, ...]
    """What each of its `answers` loses."""
    greedy: bool
    """Whether the medium bot may solve it."""

    def _costs_by_effect(self) -> dict[Hashable, int]:
        return dict(zip(answers(self.position), self.costs, strict=True))


class Book(Struct, frozen=True):
    games: int = 0
    """How many seeded games have been searched. More puzzles come from the next ones."""
    puzzles: tuple[Entry, ...] = ()

    @staticmethod
    def read(path: Path = BOOK) -> "Book":
        try:
            first, _newline, rest = path.read_bytes().partition(b"\n")
            if (heading := msgspec.json.decode(first, type=_Heading)).version != VERSION:
                raise ValueError(f"it has version {heading.version}")
            return Book(heading.games, tuple(msgspec.json.Decoder(Entry).decode_lines(rest)))
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            raise ClientError(
                _(
                    "{path} cannot be read ({cause}); install Nox again.",
                    path=str(path),
                    cause=str(error),
                )
            ) from error

    def encoded(self) -> bytes:
        return msgspec.json.Encoder().encode_lines([_Heading(VERSION, self.games), *self.puzzles])

    def of_the_day(self, day: date) -> Entry:
        """In the book's order, so that a longer book agrees until the shorter one runs out."""
        return self.puzzles[(day - _FIRST_DAY).days % len(self.puzzles)]
