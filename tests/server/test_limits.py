import asyncio
import socket
import ssl

import pytest

from nox_protocol.game.game import Game
from nox_server.lobby import lobby
from tests.support.peer import framed
from tests.support.waiting import until
from tests.support.world import World


def test_hello_is_due_in_ten_seconds_even_from_a_client_that_pings():
    world = World()
    shy = world.visitor()
    world.wait(9.4)
    assert shy.ask("ping") == {"type": "pong"}
    assert shy.ask("list")["code"] == "bad_message"
    world.wait(1)
    assert (shy.open, shy.errors()[-1]) == (False, "timed_out")


@pytest.mark.parametrize("drip", [b"", b"x"], ids=["half a frame", "a byte a second"])
def test_silence_gets_a_ping_after_five_seconds_and_the_end_after_fifteen(drip):
    world = World()
    slow, sent = world.visitor("Slow"), []
    slow.cable.write = sent.append
    slow.cable.send(b"\x00\x00\x01\x00half")
    for second in range(1, 17):
        slow.cable.send(drip)
        world.wait(1)
        assert (framed({"type": "ping"}) in sent) == (second >= 6)
        assert slow.open == (second < 16)


def test_a_burst_of_a_hundred_then_twenty_a_second():
    world = World()
    ann = world.visitor("Ann")
    world.wait(1)
    for expected in (100, 20):
        ann.received.clear()
        for _ in range(expected + 1):
            ann.send("ping")
        world.wait(1.06)
        assert (len(ann.received), ann.errors()) == (expected + 1, ["too_fast"])
    for _ in range(300):
        ann.send("play", turn=0, card=1, seat=0)
    world.wait()
    assert not ann.open


def test_legal_moves_are_never_limited():
    world = World()
    people = world.table("Ann", "Bob")
    mover = people[people[0].view["active"]]
    for _ in range(150):
        mover.send("ping")
    turn = mover.view["turn"]
    mover.play()
    assert (set(mover.errors()), mover.view["turn"]) == ({"too_fast"}, turn + 1)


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


async def test_a_full_server_says_so_and_takes_people_again_when_one_goes(host):
    await host.start(connections=2)
    ann, _, third = await host.player("Ann"), await host.player("Bob"), await host.connect()
    assert (await third.expect("error"))["code"] == "server_full"
    assert await third.receive() is None
    ann.close()
    await until(lambda: len(host.server.lobby.online) == 1)
    assert await host.player("Cy")


@pytest.mark.parametrize(
    "data",
    [
        b"\x00\x01\x00\x01" + b"x" * 300_000,
        framed([1]),
        b"\0\0\0\1\xc1",
        b"SSH-2.0-OpenSSH_9.2\r\n",
    ],
    ids=["too long", "not a map", "not msgpack", "ssh"],
)
async def test_a_bad_frame_is_answered_and_closes_only_that_connection(host, data):
    ann, stranger = await host.player("Ann"), await host.connect()
    stranger.writer.write(data)
    assert (await stranger.expect("error"))["code"] == "bad_frame"
    assert await stranger.receive() is None
    assert await ann.ask("ping", "pong")


async def test_a_browser_is_told_what_this_port_is(host):
    browser = await host.connect()
    browser.writer.write(b"GET / HTTP/1.1\r\nHost: attic\r\n\r\n")
    page = await browser.reader.read()
    assert page.startswith(b"HTTP/1.0 400")
    assert b"card game Nox" in page


async def test_a_tls_client_on_a_plain_port_disturbs_nobody(host):
    ann = await host.player("Ann")
    with pytest.raises(ssl.SSLError):
        await asyncio.open_connection(*host.address, ssl=ssl.create_default_context())
    assert await ann.ask("ping", "pong")


async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(host):
    ann, deaf = await host.table("Ann", "Deaf")
    deaf.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.writer.transport.pause_reading()
    (session,) = (s for s in host.server.lobby.online.values() if s.player.name == "Deaf")
    for _ in range(400):
        session.send_frame(framed({"type": "padding", "bytes": b"x" * 100_000}))
    view = await ann.view_where(lambda view: not view["seats"][1]["connected"])
    assert view["seats"][1]["away"] == "dropped"


def test_waiting_for_a_slow_disk_does_not_count_as_silence():
    world = World()
    ann = world.visitor("Ann")
    world.server._services.store._delay = lambda: 20
    ann.send("create", variant="harsh", seats=2)
    world.wait(50)
    assert (ann.open, ann.view["phase"]) == (True, "waiting")


async def test_requests_sent_just_before_hanging_up_still_count(host):
    ann, bob = await host.table("Ann", "Bob")
    bob.send("chat", text="bye")
    bob.send("leave")
    bob.writer.write_eof()
    assert (await ann.view_where(lambda view: not view["seats"][1]["connected"]))["seats"][1][
        "away"
    ] == "left"


async def test_an_unknown_field_may_hold_any_map(host):
    assert await (await host.connect()).ask("ping", "pong", extra={1: 2})


def test_tables_are_capped(monkeypatch):
    monkeypatch.setattr(lobby, "_MOST_TABLES", 1)
    world = World()
    world.table("Ann", start=False)
    assert world.visitor("Bob").ask("create", variant="harsh", seats=2)["code"] == "server_full"


@pytest.mark.parametrize("name", ["Ann", " "], ids=["taken", "bad"])
def test_a_refused_name_leaves_time_to_think_of_another(name):
    world = World()
    world.visitor("Ann")
    slow = world.visitor(name)
    world.wait(60)
    assert slow.hello("Bob")["type"] == "welcome"
