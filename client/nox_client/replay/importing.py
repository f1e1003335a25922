"""Reads an exported game, also after Windows or a mail program has had its way with it."""

import email
import re
import unicodedata
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from nox_client.errors import ClientError, text_of
from nox_client.language import Words, _
from nox_client.profile.files import cause_of
from nox_client.replay.exporting import DATE_FORMAT, FORMAT, checksum
from nox_protocol.game.game import Game
from nox_protocol.game.move import MAX_SEATS, IllegalMoveError, Move
from nox_protocol.game.record import (
    MOST_HANDOVERS,
    MOST_STAND_INS,
    Participant,
    Predecessor,
    Record,
)
from nox_protocol.game.scoring import Target, VariantName
from nox_protocol.game.shuffle import commitment_to
from nox_protocol.wire.limits import NAME_CHARACTERS
from nox_protocol.wire.text import harmless

# The longest game takes 3 MB. UTF-16 doubles that, and quoting and mail add to it.
_LARGEST_BYTES = 16 * 1024 * 1024
_TITLE_WITHIN_BYTES = 1024 * 1024
_UNDECODED = re.compile("[\udc80-\udcff]")
_TITLE = r"nox game, ?format (\d{1,6})"
_DIGEST = "([0-9a-f]{64})"
_MOVE = r"(\d{1,6})\. ?(\d\d?) to (\d)(?: on (\d\d?))?"


def read_game(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            # The start alone first, so that a huge file of something else is soon refused.
            lines = _find_game(path, start := file.read(_TITLE_WITHIN_BYTES))
            if rest := file.read(_LARGEST_BYTES - len(start)):
                lines = _find_game(path, start + rest)
    except OSError as error:
        raise ClientError(
            _(
                "{path} cannot be read ({cause}); check its name.",
                path=str(path),
                cause=cause_of(error),
            )
        ) from error
    record = _read_set_up(lines)
    moves = _read_moves(lines, Game.begin(record.setup()))
    return _read_who_moved(lines, replace(record, moves=moves))


class _Line(NamedTuple):
    number: int
    tidy: str
    """Without quoting or odd spaces."""
    written: str


class _Lines:
    """The lines from the title on, without blank ones."""

    def __init__(self, path: Path, charset: str, lines: list[_Line]) -> None:
        self._path, self._charset = path, charset
        self._lines, self.latest = lines[::-1], lines[0]

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.fullmatch(pattern, self._lines[-1].tidy, re.I | re.A) if self._lines else None
        if match:
            self.latest = self._lines.pop()
            if _UNDECODED.search(self.latest.written):
                raise ClientError(
                    _(
                        "{path}, line {line}: this cannot be read as {charset} text. "
                        "Save the game as UTF-8, or export it again.",
                        path=str(self._path),
                        line=self.latest.number,
                        charset=ascii(self._charset[:40]),
                    )
                )
        return match

    def need(self, pattern: str, example: Words) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        if not self._lines:
            raise self.damage(_("the file stops here, before {expected}", expected=example))
        self.latest = self._lines[-1]
        found = self.latest.tidy
        raise self.damage(
            _(
                "it says {found} where {expected} belongs, so it or a line before it was changed",
                found=repr(found[:40]),
                expected=example,
            )
        )

    def digest(self, label: str) -> str | None:
        if not (match := self.take(f"{label}(?: {_DIGEST})?")):
            return None
        return (
            match[1] or self.need(_DIGEST, _("the {label}'s 64 digits", label=label))[1]
        ).lower()

    def damage(self, problem: Words) -> ClientError:
        return ClientError(
            _(
                "{path}, line {line}: {problem}. Export the game again.",
                path=str(self._path),
                line=self.latest.number,
                problem=problem,
            )
        )


def _find_game(path: Path, data: bytes) -> _Lines:
    for content, charset in _parts(data):
        text = unicodedata.normalize(
            "NFC", re.sub("\x1b\\[[0-9;]*m", "", _decode(content, charset))
        )
        lines = [
            _Line(number, tidy, line)
            for number, line in enumerate(re.split("\r\n|\r|\n", text), start=1)
            if (tidy := " ".join(harmless(line).lstrip("> ").split()))
        ]
        for start, line in enumerate(lines):
            if re.fullmatch(_TITLE, line.tidy.lower()):
                return _Lines(path, charset, lines[start:])
    title = f"'Nox game, format {FORMAT}'"
    raise ClientError(
        _(
            "{path} is not a Nox game: no line says {title} in UTF-8.",
            path=str(path),
            title=title,
        )
    )


def _parts(data: bytes) -> Iterator[tuple[bytes, str]]:
    """The parts of a saved mail, or else the whole file, each with its charset."""
    mail = email.message_from_bytes(data.removeprefix(BOM_UTF8))
    if "content-type" not in mail and "content-transfer-encoding" not in mail:
        yield data, "UTF-8"
        return
    for part in mail.walk():
        if isinstance(content := part.get_payload(decode=True), bytes):
            yield content, part.get_content_charset("UTF-8")


def _decode(content: bytes, charset: str) -> str:
    """Bytes that do not fit become `_UNDECODED`, which matters only within the game."""
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode(charset, "surrogateescape")
    except (LookupError, ValueError):
        return content.decode("ascii", "surrogateescape")


def _read_set_up(lines: _Lines) -> Record:
    if int(lines.need(_TITLE, _("the title"))[1]) != FORMAT:
        raise ClientError(_("That game file is in a newer format; upgrade nox-client to open it."))
    try:
        written = lines.need("date (.*)", _("the date"))[1]
        date = datetime.strptime(written, DATE_FORMAT).replace(tzinfo=UTC).timestamp()
        named = lines.need(r"variant (\w+)", _("the variant"))[1].lower()
        variant: VariantName = msgspec.convert(named, VariantName)
        target = msgspec.convert(int(lines.need(r"target (\d{1,6})", _("the target"))[1]), Target)
    except (ValueError, msgspec.ValidationError) as error:
        raise lines.damage(_("that value is not possible")) from error
    commitment = lines.digest("commitment") or lines.need("commitment", _("the commitment"))[0]
    secret = lines.digest("secret") or lines.need("secret", _("the secret"))[0]
    if commitment_to(bytes.fromhex(secret)) != commitment:
        raise lines.damage(_("the secret does not match the commitment, so one was changed"))
    players: list[Participant] = []
    while len(players) < MAX_SEATS:
        number = len(players) + 1
        pattern = rf"seat {number} (\w+) (.+)"
        expected = _("seat {number}", number=number)
        seat = lines.need(pattern, expected) if number <= 2 else lines.take(pattern)
        if not seat:
            break
        name, bot = _name_and_bot(lines, seat[1], seat[2], f"seat {number}")
        players.append(Participant(name, bot, lines.digest("randomness")))
    return Record(max(int(date), 0), variant, target, commitment, secret, tuple(players), ())


def _name_and_bot(lines: _Lines, kind: str, name: str, start: str) -> tuple[str, str | None]:
    # A name may have two spaces in a row. They count unless the whole line was spaced out.
    exact = re.search(rf"(?i){start} {kind} (\S.*)", harmless(lines.latest.written))
    bot = None if kind.lower() == "person" else kind.lower()
    return (exact[1] if exact else name)[:NAME_CHARACTERS], bot


def _read_who_moved(lines: _Lines, record: Record) -> Record:
    players, stand_ins = list(record.players), list[int]()
    for number, player in enumerate(record.players):
        earlier: list[Predecessor] = []
        while line := lines.take(rf"(seat {number + 1} until (\d{{1,6}})) (\w+) (.+)"):
            since = earlier[-1].until if earlier else 0
            if len(earlier) == MOST_HANDOVERS or not since <= int(line[2]) <= len(record.moves):
                raise lines.damage(_("that value is not possible"))
            name, bot = _name_and_bot(lines, line[3], line[4], line[1])
            earlier.append(Predecessor(name, int(line[2]), bot))
        players[number] = replace(player, earlier=tuple(earlier))
    while line := lines.take(r"stand-in((?: \d{1,6})+)"):
        stand_ins += map(int, line[1].split())
    for number, player in enumerate(players):
        if line := lines.take(rf"seat {number + 1} strength ([1-8])"):
            players[number] = replace(player, strength=int(line[1]))
    return replace(record, players=tuple(players), stand_ins=tuple(stand_ins[:MOST_STAND_INS]))


def _read_moves(lines: _Lines, game: Game) -> tuple[tuple[int, int, int | None], ...]:
    moves: list[tuple[int, int, int | None]] = []
    start = 0
    while not game.winners:
        due = _("move {number}", number=game.turn + 1)
        number, card, seat, onto = lines.need(_MOVE, due).groups()
        if int(number) != game.turn + 1:
            raise lines.damage(
                _("move {number} stands where move {due} belongs", number=number, due=game.turn + 1)
            )
        moves.append((int(card), int(seat) - 1, int(onto) if onto else None))
        try:
            game = game.play(Move(*moves[-1]))
        except IllegalMoveError as error:
            raise lines.damage(
                _(
                    "move {number} does not fit the deal ({cause}), "
                    "so it or a line before it was changed",
                    number=number,
                    cause=text_of(error),
                )
            ) from error
        if game.turn == game.ending_turn:
            number = str(len(game.rounds))
            result = lines.need(
                rf"round {number} points ([\d ]+) check (\w+)",
                _("round {round}'s points", round=number),
            )
            expected = " ".join(map(str, game.rounds[-1])), checksum(moves[start:])
            if (result[1], result[2].lower()) != expected:
                raise lines.damage(
                    _(
                        "this line or one of moves {first} to {last} was changed",
                        first=start + 1,
                        last=game.turn,
                    )
                )
            start = game.turn
    lines.need("end", _("the word end"))
    return tuple(moves)
