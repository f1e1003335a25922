"""Writes a game as text. docs/game-file.md describes the format."""

import textwrap
import zlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path

from nox_client.errors import ClientError
from nox_client.language import _
from nox_client.profile.files import cause_of
from nox_protocol.game.record import Record

FORMAT = 1
DATE_FORMAT = "%Y-%m-%d %H:%M:%S UTC"


def export(record: Record, folder: Path) -> Path:
    """Saves under a name that is not taken yet."""
    for number in count(1):
        path = folder / f"{stem(record)}{'' if number == 1 else f'-{number}'}.txt"
        try:
            _create(path, as_text(record))
        except FileExistsError:
            continue
        except OSError as error:
            raise ClientError(
                _(
                    "The game cannot be saved in {folder} ({cause}); "
                    "mend that, or start nox-client in another folder.",
                    folder=str(folder.absolute()),
                    cause=cause_of(error),
                )
            ) from error
        break
    return path


def as_text(record: Record) -> str:
    return "".join(f"{line}\n" for line in _lines(record))


def checksum(moves: Sequence[tuple[int, int, int | None]]) -> str:
    """A changed move can still be legal, so each round carries this."""
    numbers = bytes(number for card, seat, onto in moves for number in (card, seat + 1, onto or 0))
    return f"{zlib.crc32(numbers):08x}"


def _create(path: Path, text: str) -> None:
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except OSError:
        path.unlink()
        raise


def stem(record: Record) -> str:
    return f"nox-{datetime.fromtimestamp(record.date):%Y-%m-%d-%H%M}"


def _lines(record: Record) -> Iterator[str]:
    yield f"Nox game, format {FORMAT}"
    yield f"date {datetime.fromtimestamp(record.date, UTC):{DATE_FORMAT}}"
    yield f"variant {record.variant}"
    yield f"target {record.target}"
    # On lines of their own, which are short enough for mail.
    yield from ("commitment", record.commitment, "secret", record.secret)
    for number, player in enumerate(record.players, start=1):
        yield f"seat {number} {player.bot or 'person'} {player.name}"
        if player.contribution:
            yield from ("randomness", player.contribution)
    start = 0
    for game in islice(record.states(), 1, None):
        card, seat, onto = record.moves[game.turn - 1]
        yield f"{game.turn}. {card} to {seat + 1}" + (f" on {onto}" if onto else "")
        if game.turn == game.ending_turn:
            points = " ".join(map(str, game.rounds[-1]))
            check, start = checksum(record.moves[start : game.turn]), game.turn
            yield f"round {len(game.rounds)} points {points} check {check}"
    yield "end"
    # After the end, where a reader that does not know these lines ignores them.
    for number, player in enumerate(record.players, start=1):
        for each in player.earlier:
            yield f"seat {number} until {each.until} {each.bot or 'person'} {each.name}"
    for line in textwrap.wrap(" ".join(map(str, record.stand_ins)), 60):
        yield f"stand-in {line}"
    for number, player in enumerate(record.players, start=1):
        if player.strength:
            yield f"seat {number} strength {player.strength}"
