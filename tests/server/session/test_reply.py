import asyncio
from types import SimpleNamespace

import msgspec
import pytest

from nox_protocol.game.game import Game
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_server.bots import workers
from nox_server.lobby.listings import Listings
from nox_server.lobby.lobby import Lobby
from nox_server.login.server_secret import ServerSecret
from nox_server.session.reply import Reply
from tests.support.records import random_record
from tests.support.world import World


async def test_requests_sent_without_waiting_are_answered_in_order(host):
    ann = await host.connect()
    ann.send("hello", protocol=1, name="Ann")
    ann.send("create", variant="standard", seats=4)
    ann.send("start")
    ann.send("add_bot", level="easy")
    ann.send("ping")
    kinds = [(await ann.receive())["type"] for _ in range(5)]
    assert kinds == ["welcome", "view", "error", "view", "pong"]


def test_a_bug_at_one_table_ends_only_that_table_and_only_until_a_restart(monkeypatch):
    world = World()
    (ann,), (bob,) = (world.table(name, bots=["easy"]) for name in ("Ann", "Bob"))
    ann.play_until(lambda view: view["active"] == 0)
    bob.play_until(lambda view: view["active"] == 0)
    turn = ann.view["turn"]
    with monkeypatch.context() as patch:
        patch.setattr(Game, "play", lambda *_: 1 / 0)
        assert ann.play()["code"] == "server_error"
    assert bob.play_until(lambda view: view["winners"])
    assert ann.ask("ping") == {"type": "pong"}
    world.restart()
    ann.come_back()
    assert ann.view["turn"] == turn


def bug(*_):
    raise ZeroDivisionError


async def answers(peer, kind, **fields):
    """All that comes between a request and the pong of a ping sent behind it."""
    before = len(peer.received)
    peer.send(kind, **fields)
    peer.send("ping")
    while (await peer.receive())["type"] != "pong":
        pass
    return [each.get("code", each["type"]) for each in peer.received[before:-1]]


async def test_a_bug_after_the_store_is_answered(host, monkeypatch):
    ann = await host.player("Ann")
    monkeypatch.setattr(Listings, "tell_all", bug)
    assert await answers(ann, "chat", text="hello", lobby=True) == ["server_error"]


@pytest.mark.parametrize("kind", ["hint", "review"])
async def test_a_cancelled_job_is_answered(host, monkeypatch, kind):
    async def cancelled():
        raise asyncio.CancelledError

    monkeypatch.setattr(workers, "_start_process", cancelled)
    (ann,) = await host.table("Ann", bots=["easy"])
    turn, record = (await ann.my_turn())["turn"], msgspec.to_builtins(random_record())
    expected = {"hint": "hint", "review": "server_error"}[kind]
    assert await answers(ann, kind, turn=turn, record=record, seat=0) == [expected]


def test_a_bug_after_waiting_for_the_throttle_is_answered(monkeypatch):
    world = World(password="open")
    world.visitor("Bob", password="wrong")
    monkeypatch.setattr(ServerSecret, "token", bug)
    ann = world.visitor("Ann", password="open")
    assert ann.received == []
    world.wait(1)
    assert (ann.errors(), ann.ask("ping")) == (["server_error"], {"type": "pong"})


def test_a_table_that_the_lobby_fails_to_close_still_answers(monkeypatch):
    (ann,) = World().table("Ann", start=False)
    monkeypatch.setattr(Lobby, "seats_changed", bug)
    ann.ask("configure", private=True)
    assert ann.ask("ping") == {"type": "pong"}


def test_a_table_that_closes_answers_whoever_waits_for_it():
    world = World()
    (ann,) = world.table("Ann", start=False)
    (table,) = world.server.lobby.tables.values()
    ann.send("add_bot", level="easy")
    world.wait(0.0015)
    world.server.lobby.close(table)
    world.wait()
    assert (ann.errors(), ann.ask("ping")) == (["no_table"], {"type": "pong"})


def test_only_the_first_outcome_counts():
    told, refusal = [], RefusedError(Reason.NOT_HOST)
    requester = SimpleNamespace(answer=told.append, request_ended=told.append)
    reply = Reply(requester)
    reply.run(lambda _: (reply.send("first"), reply.send("second"), bug()), None)
    assert told == ["first", None]

    reply = Reply(requester)
    callback = reply.later(told.append)
    callback(refusal)
    callback("late")
    callback(refusal)
    reply.send("later still")
    assert told[2:] == [refusal]
