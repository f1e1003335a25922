"""Joins a socket to a session, once its first bytes show what is at the other end."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from nox_protocol.wire.frames import HEADER_BYTES
from nox_protocol.wire.limits import UNSENT_BYTES
from nox_server.login.outsiders import is_outsider, parse_address
from nox_server.net.backlog import Backlog
from nox_server.net.tls import HANDSHAKE, TlsLayer
from nox_server.server import Server
from nox_server.session.session import PING, Session

_LINGER_SECONDS = 2.0
# The rest waits in the kernel, which slows the sender down.
_MOST_BACKLOGGED = 2
_HTTP_METHODS = (b"GET ", b"HEAD", b"POST", b"PUT ", b"OPTI")
_FOR_BROWSERS = (
    b"HTTP/1.0 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"This is a server for the card game Nox, not a web site.\n"
    b"To play, run nox-client in a terminal with this address.\n"
)


@dataclass(slots=True, eq=False)
class SocketConnection(asyncio.Protocol):
    _server: Server
    _backlog: Backlog
    _context: ssl.SSLContext
    address: str
    loopback: bool = False
    outsider: bool = True
    encrypted: bool = False
    backlogged: int = 0
    _tls: TlsLayer | None = None
    _opening: bytes | None = b""
    """The first bytes, until there are enough of them to judge."""
    _refusal: bytes = b""
    """Said before it was known whether the peer speaks TLS, and kept until it is."""
    _reading: bool = True
    """Whether the session wants more input."""
    _closing: bool = False
    _peer_finished: bool = False
    _transport: asyncio.Transport = field(init=False)
    _session: Session = field(init=False)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=UNSENT_BYTES)
        self.loopback = parse_address(self.address).is_loopback
        if own := transport.get_extra_info("sockname"):
            self.outsider = is_outsider(self.address, own[0])
        self._session = self._server.accept(self)

    def data_received(self, data: bytes) -> None:
        # Only those with a seat can make a move, so only they go ahead of a crowd.
        if not self.backlogged and self._server.is_seated(self._session):
            self._take(data)
        else:
            self._in_turn(partial(self._take, data))

    def eof_received(self) -> bool:
        self._peer_finished = True
        self._in_turn(self._session.finish)
        return not self._closing

    def pause_writing(self) -> None:
        # Nobody waits for a peer that has stopped reading.
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._in_turn(self._end)

    def write(self, data: bytes) -> None:
        if self._opening is None or (self._tls and self._tls.ready):
            self._deliver(data)
        # Anything in the clear would break a handshake that is still on its way.
        elif data != PING:
            self._refusal += data

    def set_reading(self, reading: bool) -> None:
        self._reading = reading
        self._update_reading()

    def close(self) -> None:
        closing, self._closing = self._closing, True
        if closing or self._transport.is_closing():
            return
        self.set_reading(True)
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self._transport.abort)
        # On loopback, even a client that goes on to TLS asks in the clear first.
        if not self._refusal or self.loopback or self._peer_finished:
            self._hang_up()

    def _end(self) -> None:
        self._session.close()
        # It is most of a connection's memory, and the garbage collector comes seldom.
        self._tls = None

    def _hang_up(self) -> None:
        self._deliver(self._refusal)
        self._refusal = b""
        if self._peer_finished:
            self._transport.close()
        # Closing with input unread resets the connection, which can destroy the last frame on
        # its way. So half-close, and go on reading until the peer hangs up.
        with suppress(OSError, RuntimeError):
            self._transport.write_eof()

    def _in_turn(self, step: Callable[[], None]) -> None:
        def take_turn() -> None:
            self.backlogged -= 1
            self._update_reading()
            try:
                step()
            except Exception:
                self._transport.abort()
                raise

        self.backlogged += 1
        self._update_reading()
        self._backlog.add(take_turn)

    def _update_reading(self) -> None:
        if self._transport.is_closing() or self._peer_finished:
            return
        if self._reading and self.backlogged < _MOST_BACKLOGGED:
            self._transport.resume_reading()
        else:
            self._transport.pause_reading()

    def _take(self, data: bytes) -> None:
        if self._closing and not self._refusal:
            return
        if self._tls is not None:
            try:
                data = self._tls.decrypt(data)
            except ssl.SSLError:
                self._session.close()
                return
        if self._opening is None:
            self._session.receive(data)
        else:
            self._open(self._opening + data)

    def _open(self, opening: bytes) -> None:
        if len(opening) < HEADER_BYTES:
            self._opening = opening
        elif opening.startswith(_HTTP_METHODS):
            self._deliver(_FOR_BROWSERS)
            self._session.close()
        elif opening.startswith(HANDSHAKE) and self._tls is None:
            self._tls, self._opening = TlsLayer(self._context, self._send), b""
            self.encrypted = True
            self._take(opening)
        elif self._closing:
            self._hang_up()
        else:
            self._opening = None
            self._session.receive(opening)

    def _deliver(self, data: bytes) -> None:
        if self._tls is None:
            self._send(data)
        elif data:
            self._tls.write(data)

    def _send(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)
