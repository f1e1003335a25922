import msgpack
import pytest

from nox_protocol.wire import archive, events
from nox_protocol.wire.codec import decode_event, decode_request, encode
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.people import Crowd, People, Person
from nox_protocol.wire.requests import Play
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentListing
from tests.support.positions import new_game
from tests.support.views import view_of

PLAY = {"type": "play", "turn": 3, "card": 9, "seat": 1}


def test_optional_fields_may_be_absent_or_nil_and_unknown_ones_are_ignored():
    for fields in (PLAY, PLAY | {"onto": None}, PLAY | {"mood": ["good"]}):
        assert decode_request(fields) == Play(3, 9, 1)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"type": 5},
        {"type": ["play"]},
        {"type": "dance"},
        {"type": "welcome", "protocol": 1, "name": "a", "token": "b"},
        {"type": "play"},
        *(PLAY | {"card": card} for card in (0, 16, True, 1.0, "1", None)),
        *(PLAY | change for change in ({"seat": 6}, {"seat": -1}, {"turn": -1}, {"onto": 0})),
        {"type": "create", "variant": "Harsh", "seats": 2},
        {"type": "create", "variant": "harsh", "seats": 7},
        {"type": "add_bot", "level": "godlike"},
        {"type": "chat", "text": "x" * 501},
        {"type": "chat", "text": b"bytes"},
        {"type": "hello", "protocol": True, "name": "Ann"},
        {"type": "hello", "protocol": 1.0, "name": "Ann"},
        {"type": "hello", "protocol": 1},
    ],
)
def test_bad_messages(fields):
    with pytest.raises(RefusedError) as refusal:
        decode_request(fields)
    assert refusal.value.code == "bad_message"


@pytest.mark.parametrize(("version", "side"), [(0, "client"), (2, "server")])
def test_another_version_is_told_which_side_to_upgrade(version, side):
    with pytest.raises(RefusedError, match=f"upgrade the {side}") as refusal:
        decode_request({"type": "hello", "protocol": version})
    assert refusal.value.code == "bad_protocol"


def test_a_client_ignores_types_that_it_does_not_know():
    assert decode_event({"type": "fireworks"}) is None


def test_a_view_comes_through_whole():
    view = view_of(new_game(3))
    assert decode_event(msgpack.unpackb(encode(view)[4:])) == view


LISTING = events.Listing("BCDF", "harsh", "waiting", 3, ("Ann",))
TOURNAMENT = TournamentListing("BCDFG", "over", "harsh", 3, 3, 9, ("Ann",))
HISTORY = archive.History((archive.Summary(1, 2, "harsh", ("Ann",), (3,)),), 1, (TOURNAMENT,))
CROWD = Crowd(1, (Person("Ann"),), (TOURNAMENT,))


def fields_of(message):
    return msgpack.unpackb(encode(message)[4:])


@pytest.mark.parametrize(
    ("message", "rows", "unknown"),
    [
        (events.Tables((LISTING,)), "tables", {"variant": "gentle"}),
        (events.Tables((LISTING,)), "tables", {"phase": "overtime"}),
        (events.Tables((LISTING,)), "tables", {"seats": 8}),
        (HISTORY, "games", {"variant": "gentle"}),
        (HISTORY, "tournaments", {"variant": "gentle"}),
        (CROWD, "tournaments", {"games": 12}),
        (CROWD, "people", {"watching": "two tables"}),
        (People(CROWD.people), "people", {"name": None}),
        (archive.Ladder((archive.Standing("Ann"),)), "standings", {"rating": 1500.5}),
        (events.RecentChat((events.Chat("Ann", "hi"),)), "lines", {"type": "sticker"}),
        (
            Tournament("B", "over", 1, 1, (Placing("Ann", 0, 0, 0, False),)),
            "standings",
            {"wins": -1},
        ),
    ],
)
def test_an_unknown_value_costs_only_its_own_row(message, rows, unknown):
    fields = fields_of(message)
    fields[rows].insert(0, fields[rows][0] | unknown)
    assert decode_event(fields) == message


def test_a_table_that_changes_to_an_unknown_variant_leaves_the_list():
    fields = fields_of(events.TableChanged("BCDF", LISTING))
    fields["listing"]["variant"] = "gentle"
    assert decode_event(fields) == events.TableChanged("BCDF", None)


def test_a_seat_is_never_left_out_of_a_view():
    fields = fields_of(view := view_of(new_game(3)))
    fields["seats"][0]["away"] = "asleep"
    assert decode_event(fields) == view
    fields["seats"][0]["score"] = "many"
    with pytest.raises(RefusedError):
        decode_event(fields)
