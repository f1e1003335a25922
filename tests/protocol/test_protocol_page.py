"""docs/protocol.md is all that an outside client's author has."""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec import inspect

from nox_protocol.game.game import Game
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.record import Participant, Record
from nox_protocol.game.shuffle import commitment_to, shuffled_deck
from nox_protocol.wire.codec import EVENTS, REQUESTS
from nox_protocol.wire.errors import Code
from nox_protocol.wire.events import View
from nox_protocol.wire.message import Message

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
MAP_NAMES = {"SeatView": "seat view", "Played": "played move"}
MAP_NAMES["TournamentListing"] = "tournament listing"


def rows(heading):
    """The cells of every table whose first column has this heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    lines = "".join(tables).splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def names_in(cells):
    return set(re.findall(r"`(\w+)\??`", re.sub(r"\(.*?\)", "", " ".join(cells))))


def documented(heading, label):
    cells = [row[1] for row in rows(heading) if row[0] == label]
    assert cells, f"{label} is not on the page"
    return names_in(cells)


def maps_in(info):
    if isinstance(info, inspect.StructType):
        yield info.cls
    inner = [getattr(info, name, None) for name in ("item_type", "value_type")]
    inner += [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    for each in filter(None, inner + [field.type for field in getattr(info, "fields", ())]):
        yield from maps_in(each)


@pytest.mark.parametrize("tag", REQUESTS)
def test_a_request_is_there_with_exactly_its_fields(tag):
    assert documented("request", f"`{tag}`") == set(REQUESTS[tag].__struct_fields__)


@pytest.mark.parametrize("tag", sorted(EVENTS.keys() - {"ping", "pong", "view"}))
def test_an_event_is_there_with_exactly_its_fields(tag):
    assert documented("message", f"`{tag}`") == set(EVENTS[tag].__struct_fields__)


def test_the_view_and_every_map_inside_a_message_are_there():
    assert names_in(row[0] for row in rows("field")) == set(View.__struct_fields__)
    messages = map(inspect.type_info, [*REQUESTS.values(), *EVENTS.values()])
    maps = {kind for info in messages for kind in maps_in(info) if not issubclass(kind, Message)}
    assert {row[0].strip("*"): names_in(row[1:]) for row in rows("map")} == {
        MAP_NAMES.get(kind.__name__, kind.__name__.lower()): set(kind.__struct_fields__)
        for kind in maps
    }


def test_every_error_code_is_there():
    assert names_in(row[0] for row in rows("code")) == set(Code)


def test_the_merges_are_those_of_the_rules():
    examples = re.findall(r"(\d+)(?:\s+onto\s+(\d+))? turns `(.*?)` into `(.*?)`", PAGE)
    assert len(examples) == 2
    for card, onto, before, after in examples:
        kitty = Kitty.of(map(tuple, json.loads(before)))
        stacks = kitty.receive(int(card), int(onto) if onto else None).stacks
        assert list(map(list, stacks)) == json.loads(after)


def test_the_worked_shuffle_is_the_real_one():
    value = {what: cell.strip("`") for what, cell in rows("what")}
    secret, added = value["secret"], [value[f"seat {seat} contributes"] for seat in (0, 1)]
    players = tuple(Participant("", contribution=each) for each in (*added, None))
    setup = Record(0, "standard", 150, value["commitment"], secret, players, ()).setup()
    assert value["commitment"] == commitment_to(bytes.fromhex(secret))
    assert value["seed"] == setup.seed.hex()
    assert sha256(b"seed:" + bytes.fromhex(secret + "".join(sorted(added)))).digest() == setup.seed
    for text in ("first:0", "deck 1:0"):
        assert value[f"SHA-256(seed, `{text}`)"] == sha256(setup.seed + text.encode()).hexdigest()
    assert int(value["first player"]) == Game.begin(setup).opener
    stream = iter(bytes.fromhex(value["SHA-256(seed, `deck 1:0`)"]))
    draws = [next(byte for byte in stream if byte < 256 - 256 % n) % n for n in (90, 89, 88)]
    assert value["draws for i = 89, 88, 87"] == " ".join(map(str, draws))
    for number in (1, 2):
        cards = shuffled_deck(setup.seed, number)[:12]
        assert value[f"round {number}, cards 0 to 11"] == " ".join(map(str, cards))
