import asyncio
import gc
import socket
import ssl
from ipaddress import ip_address

import pytest

from nox_protocol.wire import limits
from nox_server.moderation.orders import Order
from nox_server.net import connection
from nox_server.net.control.caller import send_order
from nox_server.net.tls import TlsLayer
from tests.support.peer import Peer, framed
from tests.support.waiting import until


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


async def test_a_client_that_refuses_the_certificate_disturbs_nobody(host):
    ann = await host.player("Ann")
    with pytest.raises(ssl.SSLError):
        await asyncio.open_connection(*host.address, ssl=ssl.create_default_context())
    assert await ann.ask("ping", "pong")


async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(host, monkeypatch):
    # Or it would be dropped for its silence anyway.
    monkeypatch.setattr(limits, "DEAD_AFTER_SECONDS", 3600)
    ann, deaf = await host.table("Ann", "Deaf")
    deaf.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.writer.transport.pause_reading()
    (session,) = (s for s in host.server.lobby.online.values() if s.player.name == "Deaf")
    for _ in range(400):
        session.send_frame(framed({"type": "padding", "bytes": b"x" * 100_000}))
    await until(lambda: session.stage == "closed")
    view = await ann.view_where(lambda view: not view["seats"][1]["connected"])
    assert view["seats"][1]["away"] == "dropped"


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


async def test_a_tls_handshake_that_is_slow_to_begin_is_not_spoiled_by_a_ping(host, monkeypatch):
    monkeypatch.setattr(limits, "PING_AFTER_SECONDS", 0)
    await host.start(tls=True)
    slow, prompt = await host.connect(), await host.connect()
    slow.writer.transport.pause_reading()
    await prompt.writer.start_tls(ssl._create_unverified_context())
    assert await prompt.reader.read(1), "everybody has been due a ping"
    await slow.writer.start_tls(ssl._create_unverified_context())
    assert await slow.ask("ping", "pong")


@pytest.mark.parametrize("tls", [None, ssl._create_unverified_context()], ids=["plain", "tls"])
async def test_a_full_server_says_so_in_the_way_that_it_is_spoken_to(host, monkeypatch, tls):
    monkeypatch.setattr(connection, "parse_address", lambda _: ip_address("192.168.1.2"))
    await host.start(connections=1)
    await (await host.connect()).ask("ping", "pong")
    host.peers.append(late := await Peer.connect(host.address, ssl=tls))
    assert await late.refusal("ping") == "server_full"
    assert await late.receive() is None


async def test_a_failed_accept_closes_neither_the_game_port_nor_the_operators(host, monkeypatch):
    loop, failed = asyncio.get_running_loop(), set()
    real = loop.sock_accept

    async def accept_as_on_windows(listener):
        connection, peer = await real(listener)
        if listener in failed:
            return connection, peer
        failed.add(listener)
        connection.close()
        raise OSError(22, "The specified network name is no longer available")

    monkeypatch.setattr(loop, "sock_accept", accept_as_on_windows)
    await host.start()
    assert await (await host.connect()).receive() is None
    await host.player("Ann")
    assert await asyncio.to_thread(send_order, Order("who"), host.data) is None
    assert "Ann" in (await asyncio.to_thread(send_order, Order("who"), host.data)).text


async def test_a_closed_connections_tls_is_freed_without_the_garbage_collector(host, request):
    def layers():
        return {id(each) for each in gc.get_objects() if type(each) is TlsLayer}

    gc.disable()
    request.addfinalizer(gc.enable)
    before, ann = layers(), await Peer.connect(host.address, ssl=ssl._create_unverified_context())
    await ann.hello("Ann")
    own = layers() - before
    assert len(own) == 1
    ann.close()
    await until(lambda: not own & layers())
