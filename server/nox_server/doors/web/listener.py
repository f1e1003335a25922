"""Opens the web door on its sockets, and closes it."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

from nox_server.doors.guests import Guests
from nox_server.doors.messages import Setup
from nox_server.doors.web.connections import Connections
from nox_server.doors.web.site import Site
from nox_server.settings import CERTIFICATE_FILE

_CLOSING_SECONDS = 1
_IDLE_SECONDS = 30


@asynccontextmanager
async def open_door(
    sockets: list[socket.socket], guests: Guests, setup: Setup
) -> AsyncIterator[str]:
    tls = None
    if setup.tls:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.minimum_version = ssl.TLSVersion.TLSv1_3
        tls.load_cert_chain(guests.data / CERTIFICATE_FILE)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    connections = Connections()
    runner = web.AppRunner(
        Site(guests, connections, setup.host).application(),
        access_log=None,
        auto_decompress=False,
        # So that a knock is withdrawn, and a visit lingers, as soon as the connection is lost.
        handler_cancellation=True,
        shutdown_timeout=_CLOSING_SECONDS,
        keepalive_timeout=_IDLE_SECONDS,
    )
    await runner.setup()
    assert runner.server is not None
    accepting = [asyncio.create_task(connections.accept(s, runner.server, tls)) for s in sockets]
    try:
        yield ""
    finally:
        # First, so that the port is free for the next server.
        for task, listener in zip(accepting, sockets, strict=True):
            task.cancel()
            await asyncio.wait([task])
            listener.close()
        connections.cut_spare()
        await guests.end_visits()
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """What is not HTTP, such as a browser that tries TLS first, is no news for the operator."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)
