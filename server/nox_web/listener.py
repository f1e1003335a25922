"""Opens the web door on its sockets, and closes it."""

import gc
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from nox_client.web.markup import compile_templates
from nox_server.doors.guests import Guests
from nox_server.doors.messages import Setup
from nox_server.net.accepting import accepting
from nox_server.net.certificate import load_web_certificate
from nox_web.addresses import Addresses
from nox_web.connections import Connections
from nox_web.site import Site

_CLOSING_SECONDS = 1
_IDLE_SECONDS = 30


@asynccontextmanager
async def open_door(
    sockets: list[socket.socket], guests: Guests, setup: Setup
) -> AsyncIterator[str]:
    """Yields the fingerprint of its certificate, if it has one."""
    addresses, tls, fingerprint = Addresses(setup), None, ""
    if setup.tls:
        hosts = addresses.for_certificate(sockets[0].getsockname()[0])
        tls, fingerprint = load_web_certificate(guests.data, hosts)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    connections = Connections()
    runner = web.AppRunner(
        Site(guests, connections, addresses).application(),
        access_log=None,
        auto_decompress=False,
        # So that a knock is withdrawn, and a visit lingers, as soon as the connection is lost.
        handler_cancellation=True,
        shutdown_timeout=_CLOSING_SECONDS,
        keepalive_timeout=_IDLE_SECONDS,
    )
    await runner.setup()
    assert runner.server is not None
    compile_templates()
    # Only a full collection frees a guest who has gone. It stops every page, so it skips modules.
    gc.freeze()
    try:
        # It ends first, so that the port is free for the next server.
        async with accepting(sockets, partial(connections.take, runner.server, tls)):
            yield fingerprint
    finally:
        connections.cut_spare()
        await guests.end_visits()
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """What is not HTTP, such as a browser that tries TLS first, is no news for the operator."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)
