"""Puts the server together from real sockets, a real disk and a real clock, and runs it."""

import asyncio
import os
import signal
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, closing, suppress
from functools import partial
from random import Random
from secrets import SystemRandom
from typing import BinaryIO, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from nox_protocol.wire.address import Address
from nox_protocol.wire.attached import NotStarted, Started
from nox_protocol.wire.text import harmless
from nox_server.bots.runner import BotRunner
from nox_server.clock import LoopClock
from nox_server.login.server_secret import ServerSecret
from nox_server.net.accepting import accepting
from nox_server.net.announcing import keep_announcing
from nox_server.net.backlog import Backlog
from nox_server.net.certificate import load_certificate
from nox_server.net.connection import SocketConnection
from nox_server.net.control.listener import taking_orders
from nox_server.net.descriptors import affordable_connections
from nox_server.net.listening import bound_address, listen
from nox_server.parent_death import continue_on_parent_death
from nox_server.server import Server
from nox_server.services import Services
from nox_server.settings import FolderInUseError, Settings, StartError
from nox_server.startup import banner
from nox_server.startup.addresses import Addresses
from nox_server.startup.data import own_database
from nox_server.storage.archive import ThreadedArchive
from nox_server.storage.store import ThreadedStore
from nox_stdio import take_input

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Running(NamedTuple):
    """A started server, its game address and its start-up text."""

    server: Server
    address: Address
    banner: str


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Running]:
    loop = asyncio.get_running_loop()
    settings = replace(settings, connections=affordable_connections(settings.connections))
    async with AsyncExitStack() as stack:
        sockets = list(map(stack.enter_context, listen(settings.host, settings.port, "--port")))
        address = bound_address(sockets[0])
        database = stack.enter_context(own_database(settings.data))
        entropy = SystemRandom()
        secret = ServerSecret.load(database, entropy)
        store = stack.enter_context(closing(ThreadedStore(database)))
        archive = stack.enter_context(closing(ThreadedArchive(settings.data)))
        bots = await stack.enter_async_context(aclosing(BotRunner(Random())))
        certificate = load_certificate(settings.data)
        addresses = Addresses(settings, secret, address)
        lines = banner.game_lines(addresses)
        lines += banner.safety_lines(addresses, certificate.fingerprint)
        services = Services(
            settings,
            LoopClock(),
            store,
            archive,
            bots,
            entropy,
            certificate.fingerprint,
            addresses.invitation,
        )
        server = stack.enter_context(closing(Server(services, secret, database)))
        if not settings.attached:
            await stack.enter_async_context(taking_orders(settings.data, server.moderator))
        new_protocol = partial(SocketConnection, server, Backlog(), certificate.context)

        async def take(connection: socket.socket, peer: str) -> None:
            # Cancelled halfway, uvloop closes the socket and does not tell its protocol.
            await asyncio.shield(
                loop.connect_accepted_socket(partial(new_protocol, peer), connection)
            )

        await stack.enter_async_context(accepting(sockets, take))
        if settings.ssh is not None:
            addresses.ssh, key = await _open_door(stack, settings, "ssh", address, server)
            lines += banner.ssh_lines(addresses, key)
        if settings.web is not None:
            addresses.web, key = await _open_door(stack, settings, "web", address, server)
            lines += banner.web_lines(addresses, key)
        if not settings.no_announce:
            stack.callback(asyncio.create_task(keep_announcing(address, secret.server_id)).cancel)
        yield Running(server, address, "\n".join([*lines, banner.CLOSING_LINE]))


async def serve_until_stopped(settings: Settings, banner_printed: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    stopped = asyncio.Event()
    serving = asyncio.current_task()
    assert serving is not None
    # The start may be waiting for a door that hangs.
    _on_stop_signal(serving.cancel)
    if settings.attached:
        continue_on_parent_death()
        threading.Thread(
            target=_watch_parent, args=[take_input(), stopped, loop], daemon=True
        ).start()
    async with AsyncExitStack() as stack:
        try:
            started = await stack.enter_async_context(running(settings))
        except asyncio.CancelledError:
            return
        except Exception as error:
            _tell_parent(
                settings, NotStarted(harmless(str(error)), isinstance(error, FolderInUseError))
            )
            raise
        _on_stop_signal(stopped.set)
        _tell_parent(settings, Started(started.address))
        print(started.banner, flush=True)
        banner_printed()
        await stopped.wait()


def _on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def _tell_parent(settings: Settings, outcome: Started | NotStarted) -> None:
    if settings.attached:
        os.write(sys.stdout.fileno(), msgspec.json.encode(outcome) + b"\n")


def _watch_parent(pipe: BinaryIO, stopped: asyncio.Event, loop: asyncio.AbstractEventLoop) -> None:
    # However the parent ends, the system closes its end of the pipe.
    with pipe, suppress(OSError, RuntimeError):
        while pipe.read(4096):
            pass
        loop.call_soon_threadsafe(stopped.set)


async def _open_door(
    stack: AsyncExitStack,
    settings: Settings,
    kind: Literal["ssh", "web"],
    game: Address,
    server: Server,
) -> tuple[Address, str]:
    """Starts a door. Returns its address, and the fingerprint of its key or certificate."""
    from nox_server.doors.launch import running_door

    if kind == "ssh" and sys.platform == "win32":
        raise StartError("The SSH door needs Unix pseudo-terminals; leave out --ssh here.")
    port = getattr(settings, kind)
    sockets = list(map(stack.enter_context, listen(settings.host, port, f"--{kind}")))
    inside = Address(_LOOPBACK_FOR.get(game.host, game.host), game.port)
    bound = bound_address(sockets[0])
    door = running_door(kind, sockets, inside, settings, server.handshake.guard)
    return bound, await stack.enter_async_context(door)
