"""Puts the server together from real sockets, a real disk and a real clock, and runs it."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from random import Random
from secrets import SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from nox_protocol.wire.address import Address
from nox_server.banner import banner
from nox_server.bots.thinker import Thinker
from nox_server.clock import LoopClock
from nox_server.keyring import Keyring
from nox_server.net.certificate import load_certificate
from nox_server.net.descriptors import affordable_connections
from nox_server.net.link import SocketLink
from nox_server.net.listening import BACKLOG, bound_address, listen
from nox_server.server import Server
from nox_server.services import Services
from nox_server.settings import Settings
from nox_server.storage.database import claim_folder, open_database
from nox_server.storage.store import ThreadedStore


class Running(NamedTuple):
    server: Server
    address: Address
    banner: str


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Running]:
    loop = asyncio.get_running_loop()
    settings = replace(settings, connections=affordable_connections(settings.connections))
    async with AsyncExitStack() as stack:
        sockets = [stack.enter_context(each) for each in listen(settings.host, settings.port)]
        stack.enter_context(claim_folder(settings.data))
        database = stack.enter_context(closing(open_database(settings.data)))
        certificate = load_certificate(settings.data) if settings.tls else None
        store = stack.enter_context(closing(ThreadedStore(database)))
        services = Services(settings, LoopClock(), store, Thinker(Random()), SystemRandom())
        keyring = Keyring.load(database, services.entropy)
        server = stack.enter_context(closing(Server(services, keyring, database)))
        for each in sockets:
            link = partial(SocketLink, server, certificate.context if certificate else None)
            stack.callback((await loop.create_server(link, sock=each, backlog=BACKLOG)).close)
        address = bound_address(sockets[0])
        yield Running(server, address, banner(address, settings, certificate))


async def serve_until_stopped(settings: Settings) -> None:
    loop = asyncio.get_running_loop()
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stopped.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    async with running(settings) as started:
        print(started.banner, flush=True)
        await stopped.wait()
