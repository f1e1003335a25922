"""What the client needs from its libraries beyond what their interfaces promise."""

import socket
from contextlib import ExitStack

import pytest

from nox_client.backends.remote import RemoteServer
from nox_client.errors import PasswordNeededError
from nox_client.session.options import Login
from nox_client.tui.app import NoxApp
from nox_client.tui.compat.driver import TerminalDriver
from nox_protocol.wire.address import Address
from tests.support.screens import client


@pytest.mark.parametrize(
    ("ours", "method"),
    [
        (NoxApp, "_handle_exception"),
        (NoxApp, "_print_error_renderables"),
        (TerminalDriver, "_get_terminal_size"),
        (TerminalDriver, "_sigcont_application"),
        (TerminalDriver, "run_input_thread"),
    ],
)
def test_textual_still_has_the_inner_methods_that_are_overridden(ours, method):
    assert method in vars(ours)
    assert hasattr(ours.__base__, method)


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


@pytest.mark.parametrize(
    ("password", "cause"),
    [("a\udcffb", "encoding"), ("a" * 2000, "1 to 500")],
    ids=["bytes", "long"],
)
async def test_a_password_that_cannot_be_sent_is_asked_for_again(host, profile, password, cause):
    with pytest.raises(PasswordNeededError, match=cause):
        await anext(RemoteServer(Login(host.address, "Ann", password), profile).happenings())
