"""Somebody who answers first, or sits in the middle, learns nothing that they can use."""

import asyncio
import errno
import os
import ssl
import sys
from contextlib import aclosing, asynccontextmanager

import msgpack
import pytest

from nox_client.backends.backend import Login
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError, CodeNeededError, PasswordNeededError
from nox_client.net import connection
from nox_protocol.wire.address import Address
from nox_protocol.wire.exchange import Exchange, password_hash, seat_code_hash
from nox_server.net.certificate import load_certificate
from tests.support.peer import Peer
from tests.support.relay import Relay

TRUSTING = ssl._create_unverified_context()


async def visit(address, profile, **login):
    async with aclosing(RemoteServer(Login(address, "Ann", **login), profile).reports()) as each:
        return await anext(each)


@pytest.fixture
def far_away(monkeypatch):
    """The client takes loopback for another machine."""
    monkeypatch.setattr(connection, "_is_loopback", lambda _: False)


@pytest.fixture
async def middle(host, tmp_path):
    """It has a certificate of its own, and reads all that it passes on to the real server."""
    async with Relay(host.address, tls=(load_certificate(tmp_path).context, TRUSTING)) as relay:
        yield relay


@asynccontextmanager
async def yes_man(folder, password):
    """It knows no secret, and agrees to everything."""
    certificate, heard = load_certificate(folder), []

    async def serve(reader, writer):
        peer = Peer(reader, writer)
        while header := await reader.read(4):
            heard.append(
                message := msgpack.unpackb(await reader.readexactly(int.from_bytes(header)))
            )
            if message["type"] == "prove":
                own = Exchange(
                    "server", password_hash("guess"), certificate.fingerprint, os.urandom
                )
                confirmation = own.finish(message["share"]).server
                peer.send("proof", share=own.share, confirmation=confirmation, id=message["id"])
            elif message["type"] == "hello":
                peer.send("welcome", protocol=1, name="Ann", token="mine", id=message["id"])
            elif message["type"] != "ping":
                peer.send("done", id=message["id"])
            else:
                peer.send("pong", server="0" * 32, tls=False, id=message["id"], password=password)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=certificate.context) as server:
        yield Address(*server.sockets[0].getsockname()), heard


async def test_the_password_cannot_be_collected_or_passed_on(host, profile, middle, far_away):
    await host.start(password="sesame")
    with pytest.raises(PasswordNeededError):
        await visit(middle.address, profile, password="sesame")
    assert b"prove" in middle.from_clients
    for secret in (b"sesame", password_hash("sesame").hex().encode(), b"Ann"):
        assert secret not in middle.from_clients
    assert not profile.servers()
    assert (await visit(host.address, profile, password=" sesame\r")).name == "Ann"


@pytest.mark.parametrize(("claimed", "cause"), [(True, "impostor"), (False, "has no password")])
async def test_a_server_has_to_show_the_password_too(profile, tmp_path, far_away, claimed, cause):
    async with yes_man(tmp_path, claimed) as (address, heard):
        with pytest.raises(ClientError, match=cause):
            await visit(address, profile, password="sesame")
    assert "hello" not in [message["type"] for message in heard]
    assert not profile.servers()


async def test_a_known_server_may_drop_its_password(host, profile, far_away):
    await host.start(password="sesame")
    await visit(host.address, profile, password="sesame")
    await host.start()
    assert await visit(host.address, profile, password="sesame")


async def test_nor_can_a_seat_code_be_collected(host, profile, middle, far_away):
    code = (await host.player("Ann")).welcome["code"]
    with pytest.raises(CodeNeededError, match="not a seat code"):
        await visit(middle.address, profile, code=code)
    assert b"prove" in middle.from_clients
    for secret in (code, seat_code_hash(code).hex()):
        assert secret.encode() not in middle.from_clients
    assert await visit(host.address, profile, code=code.lower())
    assert b"attempt" not in middle.from_clients


async def test_a_token_from_before_any_pin_is_not_relayed(host, profile, middle, monkeypatch):
    await visit(host.address, profile)
    (server,) = profile.servers()
    assert server.fingerprint is None
    monkeypatch.setattr(connection, "_is_loopback", lambda _: False)
    with pytest.raises(ClientError, match="cannot prove it"):
        await visit(middle.address, profile)
    assert profile.key(server.id, "Ann").token.encode() not in middle.from_clients
    assert await visit(host.address, profile)


async def test_another_machine_is_never_spoken_to_in_the_clear(profile, far_away):
    heard = []

    async def serve(reader, writer):
        heard.append(await reader.read(4096))
        Peer(reader, writer).send("pong", server="0" * 32, tls=False, version="9", id=1)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        with pytest.raises(ClientError, match="did not answer with TLS"):
            await visit(Address(*server.sockets[0].getsockname()), profile)
    assert [each[:2] for each in heard] == [b"\x16\x03"]


async def test_a_full_server_is_called_that_by_a_client_with_a_password(host, profile):
    await host.start(connections=1)
    await host.player("Bob")
    with pytest.raises(ClientError, match="full"):
        await visit(host.address, profile, password="sesame")


async def test_a_mac_is_told_of_its_local_network_permission(profile, monkeypatch):
    async def no_route(address):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    monkeypatch.setattr(connection, "_first_to_answer", no_route)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(ClientError, match="Local Network"):
        await connection.ServerConnection.open(Address("attic"))
