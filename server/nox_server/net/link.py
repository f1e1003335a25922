"""Joins a socket to a session."""

import asyncio
from contextlib import suppress
from typing import cast

from nox_protocol.wire.limits import UNSENT_BYTES
from nox_server.server import Server

_LINGER_SECONDS = 2.0


class SocketLink(asyncio.Protocol):
    __slots__ = ("_closing", "_server", "_session", "_transport", "address")

    def __init__(self, server: Server) -> None:
        self._server = server
        self._closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=UNSENT_BYTES)
        peer = transport.get_extra_info("peername")
        self.address: str = peer[0] if peer else "an unknown address"
        self._session = self._server.accept(self)

    def data_received(self, data: bytes) -> None:
        self._session.receive(data)

    def pause_writing(self) -> None:
        # Nobody waits for a peer that has stopped reading.
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._session.close()

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def set_reading(self, reading: bool) -> None:
        if self._transport.is_closing():
            return
        if reading:
            self._transport.resume_reading()
        else:
            self._transport.pause_reading()

    def close(self) -> None:
        if self._closing or self._transport.is_closing():
            return
        self._closing = True
        # Closing with input unread resets the connection, which can destroy the last frame on
        # its way. So half-close, and go on reading until the peer hangs up.
        self.set_reading(True)
        with suppress(OSError):
            self._transport.write_eof()
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self._transport.abort)
