"""Every parser of what a peer sends or a person types or saves, each with inputs to start from."""

import tempfile
from contextlib import suppress
from functools import cache
from math import inf
from pathlib import Path
from random import Random

import msgspec

from nox_client.errors import ClientError
from nox_client.keyboard_layouts import as_code, as_command_key
from nox_client.locales import NAMES, code_for, load
from nox_client.profile import files
from nox_client.profile.profile import Key, KnownServer, Preferences, Secret
from nox_client.profile.results import Results
from nox_client.profile.seat_codes import as_seat_code
from nox_client.puzzles.book import Book
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_client.replay.exporting import as_text
from nox_client.replay.importing import read_game
from nox_client.tui.compat.keyboard import InputCleaner
from nox_client.tui.compat.parsing import InputParser
from nox_client.wording.typed_moves import read_move, spell
from nox_client.wording.vocabulary import vocabulary
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.exchange import Exchange, password_hash, seat_code_hash
from nox_protocol.wire.text import clean_name
from nox_server.net.control.channel import ForgedError, Signer
from nox_server.state.lookalikes import shapes_of
from tests.support import fuzzing
from tests.support.positions import new_game, random_game
from tests.support.records import random_record
from tests.support.views import view_of

_VIEW = view_of([game for game, _ in random_game(new_game(3), Random(0))][9])
_SIGNER = Signer(bytes(32), b"1", b"2")
_ORDER = _SIGNER.sign(b"order", b"{}")


@cache
def _folder():
    return tempfile.TemporaryDirectory()


def _saved(data):
    (path := Path(_folder().name, "file")).write_bytes(data)
    return path


def parse_a_game_file(data):
    with suppress(ClientError):
        record = read_game(_saved(data))
        assert read_game(_saved(as_text(record).encode())).moves == record.moves


def parse_a_profile_file(data):
    path = _saved(data)
    for kind in (Preferences, Key, Secret, KnownServer, Results, Progress, Missed):
        with suppress(ClientError):
            for puzzle in getattr(files.read(path, kind), "puzzles", ()):
                assert puzzle.is_solved_by(puzzle.best)


def parse_a_typed_line(data):
    # That is how Python passes on an argument.
    typed = data.decode(errors="surrogateescape")
    try:
        address = Address.parse(typed)
    except ValueError:
        pass
    else:
        assert Address.parse(str(address)) == address
    for language in map(load, NAMES):
        try:
            move = read_move(typed, _VIEW, language)
        except ClientError:
            pass
        else:
            assert read_move(language.plain(spell(move)), _VIEW, language) == move
        vocabulary(language, "option").line(typed, "name")
    assert code_for(typed) in (None, *NAMES)
    with suppress(RefusedError):
        "".join(shapes_of(clean_name(typed))).encode()
    as_code(typed), as_seat_code(typed), seat_code_hash(typed)
    for character in typed:
        as_command_key(character)


def parse_keys(data):
    """In pieces, whose size the first byte chooses."""
    cleaner, parser, size = InputCleaner(), InputParser(), 1 + sum(data[:1]) % 32
    pieces = [p for n in range(1, len(data), size) for p in cleaner.feed(data[n : n + size], n)]
    for piece in pieces + cleaner.release(inf):
        list(parser.messages(piece))


def parse_an_order(data):
    with suppress(ForgedError):
        _SIGNER.verify(b"order", data)
        assert data == _ORDER


def parse_a_share(data):
    """Only the other end's own share leads to its confirmation."""
    for end, other in (("client", "server"), ("server", "client")):
        theirs, expected = _honest(other, end)
        with suppress(RefusedError):
            assert (_exchange(end).finish(data.hex()) == expected) == (data.hex() == theirs)


def _exchange(end):
    return Exchange(end, password_hash("sesame"), "0" * 64, Random(end).randbytes)


@cache
def _honest(end, other):
    own = _exchange(end)
    return own.share, own.finish(_exchange(other).share)


def _shares():
    return [bytes.fromhex(_exchange(end).share) for end in ("client", "server")]


def _game_files():
    text = as_text(random_record(seats=2, target=10))
    mailed = "Content-Transfer-Encoding: quoted-printable\n\n" + text.replace("\n", "\r\n> ")
    return [text.encode(), text.encode("utf-16"), mailed.encode()]


def _profile_files():
    kept = Preferences(), Results(), Progress(), Missed(Book.read().puzzles[:1])
    return list(map(msgspec.json.encode, kept))


_TYPED = [
    *("attic:7150", "[fd00::20]:7150", "nox-client 192.168.001.020", "ssh -p 7122 attic"),
    *(
        "13",
        "Play blue 1 onto East's 11",
        "7 to seat 2",
        "b3 on my 12",
        "7K2M-9XQ4",
        "Zoë ＢＣＤＦ",
        "blau 1 auf meine 12",
        "13 на мою 11",
        "zh-Hant_TW.UTF-8",
    ),
]
PARSERS = {
    "wire": (fuzzing.parse_as_both_sides, fuzzing.examples),
    "web": (fuzzing.parse_as_the_web_door, lambda: fuzzing.PAGE_EXAMPLES),
    "game-file": (parse_a_game_file, _game_files),
    "profile": (parse_a_profile_file, _profile_files),
    "typed": (parse_a_typed_line, lambda: [each.encode() for each in _TYPED]),
    "keys": (parse_keys, lambda: [b"\x031\x1b[<0;12;7M\x1b[200~hi\x1b[201~\r\xd1\x8f\x1bOA\x1b"]),
    "exchange": (parse_a_share, _shares),
    "order": (parse_an_order, lambda: [_ORDER]),
}
