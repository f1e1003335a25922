import asyncio
import socket
from contextlib import ExitStack

import pytest

from nox_client.backends.backend import Login
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError
from nox_client.net import connection
from nox_client.session.client import Client, Face
from nox_protocol.wire import limits
from nox_protocol.wire.address import Address
from nox_protocol.wire.requests import Say
from tests.support.peer import framed
from tests.support.screens import client


async def failure_at(address, profile):
    with pytest.raises(ClientError) as failure:
        await anext(RemoteServer(Login(address, "Ann"), profile).reports())
    return str(failure.value)


async def test_an_unknown_host(profile, monkeypatch):
    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "No machine called attic was found; check" in await failure_at(Address("attic"), profile)


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
async def test_a_refused_connection(profile, name):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = Address(name, reserved.getsockname()[1])
        assert f"Nothing is listening at {address}; start" in await failure_at(address, profile)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (b"SSH-2.0-OpenSSH_9.2\r\n", "is not a Nox server; check the port"),
        (b"", "is not a Nox server; check the port"),
        (
            framed({"type": "error", "code": "bad_protocol", "message": "Upgrade \x1b[2Jit."}),
            "Upgrade [2Jit.",
        ),
    ],
    ids=["ssh", "hangs up", "other version"],
)
async def test_a_port_that_does_not_speak_this_protocol(profile, reply, expected):
    async def answer(reader, writer):
        await reader.read(1000)
        writer.write(reply)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as other:
        assert expected in await failure_at(Address(*other.sockets[0].getsockname()), profile)


async def test_a_name_works_although_its_first_address_is_silent(host, profile, monkeypatch):
    with ExitStack() as stack:
        # Once its queue is full, a listener that never accepts ignores further callers.
        silent = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
        stack.enter_context(socket.create_connection(silent.getsockname()))
        routes = [
            (socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", tuple(address))
            for address in (silent.getsockname(), host.address)
        ]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: routes)
        async with client(Address("attic"), profile, "Ann") as ann:
            await ann.sees("Play now")


def test_the_client_gives_up_on_silence_within_the_limit():
    assert limits.PING_AFTER_SECONDS < connection._GIVE_UP_SECONDS < limits.DEAD_AFTER_SECONDS


async def test_more_requests_than_the_server_takes_at_once_wait_and_none_is_refused(host, profile):
    class Hasty(Face):
        async def attend(self):
            await hasty.catch_up()
            self.answers = await asyncio.gather(*(hasty.ask(Say("hi", True)) for _ in range(55)))
            await hasty.catch_up()

    hasty, interface = Client(Login(host.address, "Ann"), profile), Hasty()
    await hasty.run(interface)
    assert (interface.answers, hasty.place) == ([None] * 55, hasty.lobby)
