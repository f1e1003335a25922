"""Finding out who is at an address before any secret is sent there."""

import asyncio
import secrets
from typing import overload

from nox_client.errors import ClientError, RequestRefusedError, UnreachableError
from nox_client.net.link import GarbledError, Link
from nox_client.profile.profile import Key, Profile, file_name
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import Code
from nox_protocol.wire.limits import HELLO_SECONDS
from nox_protocol.wire.message import Answer, Message, Ping, Pong, Request
from nox_protocol.wire.recognition import label_of, proof
from nox_protocol.wire.requests import Hello

_IDENTIFY_SECONDS = 5.0
_PASSING_TROUBLE = (Code.SERVER_FULL, Code.TOO_FAST, Code.NOT_SAVED, Code.TIMED_OUT)


class BusyError(UnreachableError):
    """The server is there but cannot take anyone just now."""


@overload
async def ask(link: Link, question: Ping, seconds: float = ...) -> Pong: ...
@overload
async def ask(link: Link, question: Request[Answer]) -> Answer: ...
async def ask(link: Link, question: Message, seconds: float = HELLO_SECONDS) -> object:
    """For a link that nobody reads yet."""
    answer = link.ask(question)
    # These wait behind the wrong guesses from this address. The link notices a dead server.
    queued = isinstance(question, Hello) and (question.password or question.code)
    try:
        async with asyncio.timeout(None if queued else seconds):
            while not answer.done():
                await link.receive()
        return answer.result()
    except TimeoutError as error:
        raise UnreachableError(f"{link.address} does not answer; try again.") from error
    except RequestRefusedError as error:
        if error.code in _PASSING_TROUBLE:
            raise BusyError(str(error)) from error
        raise
    finally:
        answer.cancel()


async def reach(address: Address, profile: Profile) -> tuple[Link, str]:
    """A link to the server at `address`, encrypted if it offers that, and the server's id."""
    link, pong = await _identify(address, tls=False)
    if pong.tls:
        link.close()
        link, pong = await _identify(address, tls=True)
    server = pong.server or file_name(str(address))
    try:
        _check_pins(link, server, profile)
    except ClientError:
        link.close()
        raise
    return link, server


async def recognise(link: Link, key: Key) -> None:
    """Raises ClientError unless the server can show that it issued `key`."""
    if key.seal is None:
        return
    challenge = secrets.token_hex(16)
    pong = await ask(link, Ping(label=label_of(key.token), challenge=challenge))
    if pong.proof != proof(key.seal, challenge):
        raise ClientError(
            f"The server at {link.address} claims to be one that you know but cannot prove it, "
            "so your key was not sent; check the address."
        )


async def _identify(address: Address, *, tls: bool) -> tuple[Link, Pong]:
    link = await Link.open(address, tls=tls)
    try:
        return link, await ask(link, Ping(identify=True), _IDENTIFY_SECONDS)
    except BaseException as error:
        link.close()
        if isinstance(error, UnreachableError) and not isinstance(error, BusyError):
            raise GarbledError(
                f"What is listening at {address} is not a Nox server; "
                "check the port that nox-server printed."
            ) from error
        raise


def _check_pins(link: Link, server: str, profile: Profile) -> None:
    for known in profile.servers():
        if known.id != server and known.address != link.address:
            continue
        if known.fingerprint not in (None, link.fingerprint):
            change = "a different certificate" if link.fingerprint else "stopped using TLS"
            raise ClientError(
                f"The server at {link.address} has {change}, so it may be an impostor; if its "
                f"host made that change, run nox-client {known.address.shortest} --forget."
            )
