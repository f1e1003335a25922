"""The person's own costly moves, kept from reviews to be tried again as puzzles."""

from contextlib import suppress
from typing import Self

from msgspec.structs import replace

from nox_client.language import _
from nox_client.profile import files
from nox_client.profile.profile import Profile
from nox_client.puzzles.puzzle import Puzzle
from nox_protocol.game.record import Record
from nox_protocol.wire.archive import Review
from nox_protocol.wire.text import name_key

_KEPT = 50


class Missed(files.Personal, frozen=True):
    FOLDER = "missed"
    TITLE = _("The moves that you missed")
    TOPIC = "missed"

    puzzles: tuple[Puzzle, ...] = ()
    """Oldest first."""

    def __post_init__(self) -> None:
        for puzzle in self.puzzles:
            puzzle.check()

    @staticmethod
    def of(profile: Profile) -> "Missed":
        return profile.own(Missed)

    def merged(self, other: Self) -> Self:
        kept = {puzzle.key: puzzle for puzzle in (*other.puzzles, *self.puzzles)}
        return replace(self, puzzles=tuple(kept.values()))

    def shorter(self) -> Self:
        return replace(self, puzzles=self.puzzles[1:])

    def adding(self, found: list[Puzzle]) -> "Missed":
        kept = {puzzle.key: puzzle for puzzle in (*self.puzzles, *found)}
        return Missed(tuple(kept.values())[-_KEPT:])


def keep_missed_moves(review: Review, record: Record, name: str, profile: Profile) -> None:
    """Keep a review's puzzles, if it is of the moves of `name`."""
    if found := _puzzles(review, record, name):
        profile.change(Missed, lambda missed: missed.adding(found))


def _puzzles(review: Review, record: Record, name: str) -> list[Puzzle]:
    own = {
        n: p
        for n, p in enumerate(record.players)
        if not p.bot and name_key(p.name) == name_key(name)
    }
    since = max((each.until for p in own.values() for each in p.earlier), default=0)
    solutions = {
        each.turn: each.puzzle
        for each in review.mistakes
        if each.puzzle and each.turn >= since and each.turn + 1 not in record.stand_ins
    }
    if not solutions or review.seat not in own or review.commitment != record.commitment:
        return []
    found = []
    # A review that does not fit its game is for whoever asked to complain of.
    with suppress(ValueError):
        for game in record.states():
            if game.turn in solutions and game.round.active == review.seat:
                position = game.seen_from(review.seat)
                found.append(Puzzle.of(position, len(game.rounds), solutions[game.turn]))
    return found
