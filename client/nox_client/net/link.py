"""One TCP connection to a server: messages in and out, and a check that it is still alive."""

import asyncio
import errno
import socket
import ssl
import sys
from hashlib import sha256
from ipaddress import ip_address
from typing import Any

from aiohappyeyeballs import start_connection

from nox_client.errors import ClientError, UnreachableError
from nox_client.net.answers import ESSENTIAL, Answers
from nox_client.net.pacing import Pacer
from nox_client.net.vetting import vetted
from nox_protocol.wire import limits
from nox_protocol.wire.address import Address
from nox_protocol.wire.codec import EVENTS, decode_event, encode
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Error
from nox_protocol.wire.frames import Fields, FrameReader
from nox_protocol.wire.message import Message, Ping, Pong

_CONNECT_SECONDS = 6.0
_NEXT_ROUTE_SECONDS = 0.25
# A little early, so that the person has been told by the time the limit is up.
_GIVE_UP_SECONDS = limits.DEAD_AFTER_SECONDS - 1


class GarbledError(UnreachableError):
    """What arrived is not the Nox protocol."""


class Link:
    def __init__(
        self, address: Address, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self.address = address
        self._reader = reader
        self._writer = writer
        self._frames = FrameReader(limits.SERVER_FRAME_BYTES)
        self._loop = asyncio.get_running_loop()
        self._heard = self._pinged = self._loop.time()
        self._answers = Answers(Pacer(self._send).send)
        self._closed = False

    @staticmethod
    async def open(address: Address, *, tls_on_loopback: bool = False) -> "Link":
        """A link to any other address is always encrypted."""
        connection = None
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                connection = await _first_to_answer(address)
                tls = tls_on_loopback or not _is_loopback(connection.getpeername())
                streams = await asyncio.open_connection(
                    sock=connection,
                    ssl=_any_certificate() if tls else None,
                    server_hostname="" if tls else None,
                )
        except (OSError, UnicodeError) as error:
            if connection is None:
                raise _explain(error, address) from error
            connection.close()
            raise UnreachableError(
                f"What is listening at {address} did not answer with TLS. Check the port that "
                "nox-server printed; if it is right, upgrade the server."
            ) from error
        return Link(address, *streams)

    @property
    def loopback(self) -> bool:
        return _is_loopback(self._writer.get_extra_info("peername"))

    @property
    def fingerprint(self) -> str | None:
        """The SHA-256 of the server's certificate, or None without TLS."""
        tls = self._writer.get_extra_info("ssl_object")
        return None if tls is None else sha256(tls.getpeercert(binary_form=True)).hexdigest()

    def ask(self, request: Message) -> asyncio.Future[Any]:
        answer = self._answers.ask(request)
        if self._closed:
            self._answers.abandon()
        return answer

    def _send(self, message: Message) -> None:
        transport = self._writer.transport
        if transport.is_closing():
            return
        self._writer.write(encode(message))
        if transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            transport.abort()

    async def receive(self) -> Message | None:
        """The next message, or None if it was an answer. Raises UnreachableError."""
        while True:
            try:
                fields = self._frames.read()
                if fields is None:
                    await self._read_more()
                    continue
                self._heard = self._loop.time()
                message = _understood(fields)
                if isinstance(message, Ping):
                    self._send(Pong())
                elif isinstance(message, Message):
                    return None if self._answers.claim(message) else message
                elif self._answers.miss(message):
                    return None
            except RefusedError as error:
                raise GarbledError(
                    f"{self.address} sent something that this client cannot read; "
                    f"install the server's version of Nox. ({error})"
                ) from error

    def close(self) -> None:
        self._closed = True
        self._answers.abandon()
        self._writer.close()

    async def _read_more(self) -> None:
        give_up = self._heard + _GIVE_UP_SECONDS
        ping = max(self._heard, self._pinged) + limits.PING_AFTER_SECONDS
        if self._loop.time() >= give_up:
            raise UnreachableError(f"{self.address} has gone silent.")
        try:
            async with asyncio.timeout_at(min(ping, give_up)):
                data = await self._reader.read(64 * 1024)
        except OSError as error:
            # The system's own time-outs are TimeoutErrors too, but they carry a number.
            if not isinstance(error, TimeoutError) or error.errno is not None:
                raise UnreachableError(f"The connection to {self.address} broke.") from error
            self._pinged = self._loop.time()
            self.ask(Ping()).cancel()
            return
        if not data:
            raise UnreachableError(f"{self.address} closed the connection.")
        self._frames.feed(data)


def _understood(fields: Fields) -> Message | type[Message] | None:
    """The message, or just its kind if its fields make no sense, or None for an unknown kind."""
    try:
        message = decode_event(fields)
        return message if message is None or isinstance(message, Ping) else vetted(message)
    except RefusedError:
        kind = EVENTS.get(str(fields.get("type")))
        if kind in ESSENTIAL:
            raise
        if kind is Error:
            return Error(
                Code.SERVER_ERROR, "The server refused that, for a reason that is unreadable."
            )
        return Ping() if kind is Ping else kind


async def _first_to_answer(address: Address) -> socket.socket:
    """A name often has an IPv6 address that leads nowhere, beside an IPv4 one that works."""
    routes = await asyncio.get_running_loop().getaddrinfo(*address, type=socket.SOCK_STREAM)
    # Before Python 3.13.1, asyncio's own way fails under the eager tasks that Textual uses.
    return await start_connection(routes, happy_eyeballs_delay=_NEXT_ROUTE_SECONDS)


def _is_loopback(peer: tuple[Any, ...] | None) -> bool:
    return peer is not None and ip_address(peer[0]).is_loopback


def _any_certificate() -> ssl.SSLContext:
    # No authority vouches for a server on a LAN; the handshake compares fingerprints instead.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _explain(error: Exception, address: Address) -> ClientError:
    if isinstance(error, socket.gaierror | UnicodeError):
        return UnreachableError(
            f"No machine called {address.host} was found; "
            "check the spelling, or use the address that nox-server printed."
        )
    if sys.platform == "darwin" and getattr(error, "errno", None) == errno.EHOSTUNREACH:
        return UnreachableError(
            f"{address} cannot be reached. macOS may be keeping your terminal off this network: "
            "allow it in System Settings, Privacy & Security, Local Network."
        )
    if isinstance(error, ConnectionRefusedError):
        return UnreachableError(
            f"Nothing is listening at {address}; "
            "start nox-server there, or check the address that it printed."
        )
    return UnreachableError(
        f"{address} cannot be reached; check that nox-server runs there, that you are on its "
        f"network, and that its firewall allows port {address.port}."
    )
