"""Exactly one message comes back with a request's `id`."""

import msgspec
import pytest

from nox_protocol.wire import limits
from nox_protocol.wire.codec import REQUESTS
from tests.support.peer import any_move
from tests.support.records import random_record


async def exchange(peer, kind, **fields):
    """The type and id of all that comes between a request and the pong of a ping behind it."""
    before = len(peer.received)
    peer.send(kind, **fields)
    peer.send("ping", id=-99)
    while (await peer.receive()).get("id") != -99:
        pass
    return [(each["type"], each.get("id")) for each in peer.received[before:-1]]


async def test_an_answer_carries_the_id(host):
    ann = await host.connect()
    assert await exchange(ann, "hello", protocol=1, name="Ann", id=0) == [("welcome", 0)]
    assert await exchange(ann, "ladder", id=2**64 - 1) == [("ladder", 2**64 - 1)]
    assert await exchange(ann, "ping", id=-(2**63)) == [("pong", -(2**63))]
    following = await exchange(ann, "list", follow=True, crowd=True, id=1)
    assert following[:2] == [("tables", 1), ("crowd", None)]
    record = msgspec.to_builtins(random_record(target=10))
    assert ("review", 2) in await exchange(ann, "review", record=record, seat=0, id=2)


async def test_done_follows_the_effect_and_only_the_sender_gets_it(host):
    ann, bob = await host.table("Ann", "Bob")
    mover, other = (ann, bob) if (await ann.catch_up())["active"] == 0 else (bob, ann)
    move = any_move(await mover.catch_up())
    assert await exchange(mover, "play", **move, id=5) == [("view", None), ("done", 5)]
    assert await exchange(mover, "play", **move, id=6) == [("error", 6)]
    assert await exchange(mover, "chat", text="hi", id=7) == [("chat", None), ("done", 7)]
    assert await exchange(mover, "chat", text="hi", id=None) == [("chat", None)]
    for request_id in (8, 9):
        assert await exchange(mover, "leave", id=request_id) == [
            ("left", None),
            ("done", request_id),
        ]
    await other.catch_up()
    assert [each for each in other.received if "id" in each] == []


@pytest.mark.parametrize("seated", [False, True])
async def test_every_kind_of_request_gets_its_id_back_once(host, seated):
    ann = (await host.table("Ann", bots=["easy"]))[0] if seated else await host.player("Ann")
    for number, kind in enumerate([*sorted(REQUESTS), "no_such_request"]):
        ann.send(kind, id=number)
    await exchange(ann, "pong")
    ids = [each["id"] for each in ann.received if "id" in each]
    assert ids == [*range(len(REQUESTS) + 1), -99]


@pytest.mark.parametrize("bad", [True, 1.0, "1", [1]])
async def test_an_id_that_is_no_integer_is_refused(host, bad):
    ann = await host.player("Ann")
    assert await exchange(ann, "ladder", id=bad) == [("error", None)]
    assert ann.received[-2]["reason"] == "bad_id"


async def test_a_refusal_for_speed_or_one_that_closes_carries_the_id(host):
    await host.start(password="sesame")
    ann, count = await host.connect(), limits.MESSAGE_BURST + 50
    for number in range(count):
        ann.send("ping", id=number)
    answers = [await ann.receive() for _ in range(count)]
    assert [each["id"] for each in answers] == list(range(count))
    assert "too_fast" in {each.get("code") for each in answers}

    bob = await host.connect()
    refusal = await bob.ask("hello", "error", protocol=1, name="Bob", id=3)
    assert (refusal["code"], refusal["id"], await bob.receive()) == ("bad_password", 3, None)
