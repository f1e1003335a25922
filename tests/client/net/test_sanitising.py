from contextlib import suppress

import msgpack
import pytest
from msgspec.structs import replace

from nox_client.net.sanitising import sanitised
from nox_protocol.wire.codec import EVENTS, decode_event
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Chat
from nox_protocol.wire.message import Ping
from tests.support.fuzzing import examples
from tests.support.positions import new_game
from tests.support.views import view_of


def is_event(fields):
    with suppress(RefusedError):
        return decode_event(fields) is not None and fields["type"] != "ping"
    return False


@pytest.mark.parametrize(
    "change", [{"you": 4}, {"active": 2}, {"active": None}, {"winners": (0,)}, {"rounds": ((1,),)}]
)
def test_a_view_that_contradicts_itself_is_refused(change):
    with pytest.raises(RefusedError):
        sanitised(replace(view_of(new_game(2)), **change))


def test_text_from_a_server_cannot_reach_the_terminal():
    assert sanitised(Chat("\x1b]2;x\x07", "a\nb" + "c" * 9999)) == Chat("]2;x", "a b" + "c" * 497)
    view = sanitised(view_of(new_game(2), names=["\x1b[2J\u202e", "x" * 999]))
    assert [seat.name for seat in view.seats] == ["[2J", "x" * 20]


def test_every_kind_of_event_is_sanitised_and_none_keeps_an_escape_in_a_name_or_a_line():
    fields = [
        msgpack.unpackb(example.replace("Zoë".encode(), b"\x1b[2J")) for example in examples()
    ]
    events = [sanitised(decode_event(each)) for each in fields if is_event(each)]
    assert {type(event) for event in events} == set(EVENTS.values()) - {Ping}
    assert "x1b" not in repr(events)
