"""Finding out who is at an address before any secret is sent there."""

import asyncio
import secrets
from typing import NamedTuple, overload

from nox_client.errors import ClientError, RequestRefusedError, UnreachableError
from nox_client.language import _
from nox_client.net.connection import GarbledError, OlderServerError, ServerConnection
from nox_client.profile.profile import Key, Profile
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Error
from nox_protocol.wire.exchange import Exchange, seat_code_label
from nox_protocol.wire.limits import HELLO_SECONDS
from nox_protocol.wire.message import Answer, Message, Ping, Pong, Request
from nox_protocol.wire.reasons import Code
from nox_protocol.wire.requests import Confirm, Prove
from nox_protocol.wire.server_proof import certificate_proof, label_of, proof

_IDENTIFY_SECONDS = 5.0
_PASSING_TROUBLE = (Code.SERVER_FULL, Code.TOO_FAST, Code.NOT_SAVED, Code.TIMED_OUT)


class BusyError(UnreachableError):
    """The server is there but cannot take anyone just now."""


class Reached(NamedTuple):
    connection: ServerConnection
    server: str
    """Its id."""
    has_password: bool
    pinned: bool
    """It has the certificate that it had on an earlier visit."""


@overload
async def ask(connection: ServerConnection, question: Ping, seconds: float = ...) -> Pong: ...
@overload
async def ask(connection: ServerConnection, question: Request[Answer]) -> Answer: ...
async def ask(
    connection: ServerConnection, question: Message, seconds: float = HELLO_SECONDS
) -> object:
    """Send a request and read until its answer, while nobody else reads the connection."""
    answer = connection.ask(question)
    # It waits behind the wrong guesses from this address. The connection notices a dead server.
    queued = isinstance(question, Prove)
    try:
        async with asyncio.timeout(None if queued else seconds):
            while not answer.done():
                # An error with no id, such as `server_full`, is about the whole connection.
                if isinstance(news := await connection.receive(), Error):
                    raise RequestRefusedError.of(news)
        return answer.result()
    except TimeoutError as error:
        raise UnreachableError(
            _("{address} does not answer; try again.", address=str(connection.address))
        ) from error
    except RequestRefusedError as error:
        if error.code in _PASSING_TROUBLE:
            raise BusyError(error.text) from error
        raise
    finally:
        answer.cancel()


async def reach(address: Address, profile: Profile, *, has_secret: bool) -> Reached:
    """Connect and identify the server. Uses TLS, unless on loopback with nothing to protect."""
    known = profile.servers()
    # A full server says so to loopback at once and in the clear, which TLS would not understand.
    connection, pong = await _identify(address, tls=False)
    pins = [s for s in known if s.fingerprint and (s.id == pong.server or s.address == address)]
    if connection.fingerprint is None and (has_secret or pong.tls or pins):
        connection.close()
        connection, pong = await _identify(address, tls=True)
    try:
        if pong.server is None:
            raise OlderServerError(address)
        for pin in pins:
            if pin.fingerprint != connection.fingerprint:
                raise ClientError(
                    _(
                        "The server at {address} has a different certificate, so it may be an "
                        "impostor; if its host made that change, run nox-client {known} --forget.",
                        address=str(address),
                        known=pin.address.shortest,
                    )
                )
    except ClientError:
        connection.close()
        raise
    return Reached(connection, pong.server, bool(pong.password), bool(pins))


async def recognise(connection: ServerConnection, key: Key) -> None:
    """Raises ClientError unless the server can show that it issued `key`."""
    if key.seal is None:
        return
    challenge = secrets.token_hex(16)
    pong = await ask(connection, Ping(label=label_of(key.token), challenge=challenge))
    if connection.fingerprint is None:
        proven = pong.proof == proof(key.seal, challenge)
    else:
        proven = pong.certificate_proof == certificate_proof(key.seal, connection.fingerprint)
    if not proven:
        raise ClientError(
            _(
                "The server at {address} claims to be one that you know but cannot prove it, "
                "so your key was not sent; check the address.",
                address=str(connection.address),
            )
        )


async def prove(
    connection: ServerConnection, secret: bytes, name: str | None, ticket: str | None
) -> bool:
    """Show the password or, with a name, its seat code. True if the server knew it too."""
    exchange = Exchange("client", secret, connection.fingerprint or "", secrets.token_bytes)
    label = None if name is None else seat_code_label(secret)
    answer = await ask(connection, Prove(exchange.share, name, ticket, label))
    try:
        expected = exchange.finish(answer.share)
    except RefusedError as error:
        raise GarbledError(
            _(
                "What is listening at {address} is not a Nox server.",
                address=str(connection.address),
            )
        ) from error
    await ask(connection, Confirm(expected.client))
    return answer.confirmation == expected.server


async def _identify(address: Address, *, tls: bool) -> tuple[ServerConnection, Pong]:
    connection = await ServerConnection.open(address, tls_on_loopback=tls)
    try:
        return connection, await ask(connection, Ping(identify=True), _IDENTIFY_SECONDS)
    except BaseException as error:
        connection.close()
        if isinstance(error, UnreachableError) and not isinstance(error, BusyError):
            raise GarbledError(
                _(
                    "What is listening at {address} is not a Nox server; "
                    "check the port that nox-server printed.",
                    address=str(address),
                )
            ) from error
        raise
