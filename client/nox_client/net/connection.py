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

from nox_client.errors import ClientError, UnreachableError, text_of
from nox_client.language import Text, Words, _
from nox_client.net.answers import ONLY_ANSWERS, Answers
from nox_client.net.pacing import Pacer
from nox_client.net.sanitising import sanitised
from nox_protocol.wire import limits
from nox_protocol.wire.address import Address
from nox_protocol.wire.codec import EVENTS, decode_event, encode, request_id_of
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Error, Tables, View, Welcome
from nox_protocol.wire.frames import Fields, FrameReader
from nox_protocol.wire.message import Message, Ping, Pong

_CONNECT_SECONDS = 6.0
_NEXT_ROUTE_SECONDS = 0.25
# A little early, so that the person has been told by the time the limit is up.
_GIVE_UP_SECONDS = limits.DEAD_AFTER_SECONDS - 1
_ESSENTIAL = (Pong, Welcome, Tables, View)
"""Without one of these there is nothing to show, so it cannot just be skipped."""


class GarbledError(UnreachableError):
    """What arrived is not the Nox protocol."""


class OlderServerError(ClientError):
    def __init__(self, address: Address) -> None:
        text = _(
            "The server at {address} is older than this client; upgrade it.", address=str(address)
        )
        super().__init__(text)


class ServerConnection:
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
    async def open(address: Address, *, tls_on_loopback: bool = False) -> "ServerConnection":
        """A connection to any other address is always encrypted."""
        sock = None
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                sock = await _first_to_answer(address)
                tls = tls_on_loopback or not _is_loopback(sock.getpeername())
                streams = await asyncio.open_connection(
                    sock=sock,
                    ssl=_any_certificate() if tls else None,
                    server_hostname="" if tls else None,
                )
        except (OSError, UnicodeError) as error:
            if sock is None:
                raise UnreachableError(_explain(error, address)) from error
            sock.close()
            raise UnreachableError(
                _(
                    "What is listening at {address} did not answer with TLS. Check the port that "
                    "nox-server printed; if it is right, upgrade the server.",
                    address=str(address),
                )
            ) from error
        return ServerConnection(address, *streams)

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

    def _send(self, message: Message, request_id: int | None = None) -> None:
        transport = self._writer.transport
        if transport.is_closing():
            return
        self._writer.write(encode(message, request_id))
        if transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            transport.abort()

    async def receive(self) -> Message | None:
        """The next message, or None if it was an answer or is skipped. Raises UnreachableError."""
        try:
            while (fields := self._frames.read()) is None:
                await self._read_more()
            self._heard = self._loop.time()
            return self._route(fields)
        except RefusedError as error:
            raise self._garbled(text_of(error)) from error

    def _route(self, fields: Fields) -> Message | None:
        message, request_id = _decode(fields), request_id_of(fields)
        if request_id is not None and (expected := self._answers.expected(request_id)):
            if expected in _ESSENTIAL and not isinstance(message, expected | Error):
                raise self._garbled(_("The answer is not the one that was asked for."))
            if self._answers.resolve(request_id, message) or not isinstance(message, Error):
                return None
        elif isinstance(message, Ping):
            self._send(Pong())
            return None
        elif isinstance(message, Pong) and request_id is None:
            # Every ping has an id, so this server is from before they were repeated.
            raise OlderServerError(self.address)
        # Only an asker knows how to check an answer, so one that nobody asked for is dropped.
        return None if type(message) in ONLY_ANSWERS else message

    def _garbled(self, problem: Words) -> GarbledError:
        return GarbledError(
            _(
                "{address} sent something that this client cannot read; "
                "install the server's version of Nox. ({problem})",
                address=str(self.address),
                problem=problem,
            )
        )

    def close(self) -> None:
        self._closed = True
        self._answers.abandon()
        self._writer.close()

    async def _read_more(self) -> None:
        give_up = self._heard + _GIVE_UP_SECONDS
        ping = max(self._heard, self._pinged) + limits.PING_AFTER_SECONDS
        if self._loop.time() >= give_up:
            raise UnreachableError(_("{address} has gone silent.", address=str(self.address)))
        try:
            async with asyncio.timeout_at(min(ping, give_up)):
                data = await self._reader.read(64 * 1024)
        except OSError as error:
            # The system's own time-outs are TimeoutErrors too, but they carry a number.
            if not isinstance(error, TimeoutError) or error.errno is not None:
                broke = _("The connection to {address} broke.", address=str(self.address))
                raise UnreachableError(broke) from error
            self._pinged = self._loop.time()
            self.ask(Ping()).cancel()
            return
        if not data:
            raise UnreachableError(_("{address} closed the connection.", address=str(self.address)))
        self._frames.feed(data)


def _decode(fields: Fields) -> Message | None:
    """None for a message of an unknown kind, or one that is unreadable and can be done without."""
    try:
        message = decode_event(fields)
        return message if message is None or isinstance(message, Ping) else sanitised(message)
    except RefusedError:
        kind = EVENTS.get(str(fields.get("type")))
        if kind in _ESSENTIAL:
            raise
        return Ping() if kind is Ping else None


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


def _explain(error: Exception, address: Address) -> Text:
    if isinstance(error, socket.gaierror | UnicodeError):
        return _(
            "No machine called {host} was found; "
            "check the spelling, or use the address that nox-server printed.",
            host=address.host,
        )
    if sys.platform == "darwin" and getattr(error, "errno", None) == errno.EHOSTUNREACH:
        return _(
            "{address} cannot be reached. macOS may be keeping your terminal off this network: "
            "allow it in System Settings, Privacy & Security, Local Network.",
            address=str(address),
        )
    if isinstance(error, ConnectionRefusedError):
        return _(
            "Nothing is listening at {address}; "
            "start nox-server there, or check the address that it printed.",
            address=str(address),
        )
    return _(
        "{address} cannot be reached; check that nox-server runs there, that you are on its "
        "network, and that its firewall allows port {port}.",
        address=str(address),
        port=address.port,
    )
