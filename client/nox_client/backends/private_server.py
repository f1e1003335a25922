"""A server of one's own, for solo games and for reviewing a file."""

import asyncio
import os
import secrets
import sys
from asyncio.subprocess import Process
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE

import msgspec

from nox_client.backends.backend import Login
from nox_client.errors import ClientError
from nox_client.language import _
from nox_protocol.wire.attached import NotStarted, SeatCode, Started

_START_SECONDS = 20
# Every move is already saved, so nothing is lost by killing it after this.
_STOP_SECONDS = 2


class _LostError(ClientError):
    """The server died or hung before it had said anything."""


@asynccontextmanager
async def private_server(data: Path) -> AsyncIterator[Login]:
    """It listens on loopback, behind a password that keeps out this machine's other users."""
    async with AsyncExitStack() as stack:
        try:
            login = await stack.enter_async_context(_running(data))
        except _LostError:
            login = await stack.enter_async_context(_running(data))
        yield login


async def new_seat_code(data: Path, name: str) -> str:
    """The person is their own operator, so a lost key need not cost them their seat."""
    process = await _start(f"--data={data}", f"--seat-code={name}", "--attached")
    try:
        return msgspec.json.decode(await _first_line(process), type=SeatCode).code
    finally:
        await _stop(process)


async def _start(*flags: str, **settings: str) -> Process:
    environment = {
        k: v for k, v in os.environ.items() if not k.startswith("NOX_") or k == "NOX_PACE"
    }
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "nox_server", *flags),
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        env=environment | settings,
        # Out of reach of Ctrl+C and Ctrl+Z, which are for the client.
        start_new_session=True,
    )


@asynccontextmanager
async def _running(data: Path) -> AsyncIterator[Login]:
    password = secrets.token_hex(16)
    flags = ("--host", "127.0.0.1", "--port", "0", f"--data={data}", "--attached")
    process = await _start(*flags, NOX_PASSWORD=password)
    try:
        match msgspec.json.decode(await _first_line(process), type=Started | NotStarted):
            case Started(address):
                yield Login(address, password=password, mode="solo")
            case NotStarted(folder_in_use=True):
                raise ClientError(
                    _("Your solo game is open in another window; quit it there first.")
                )
            case NotStarted(problem):
                raise ClientError(problem)
    finally:
        await _stop(process)


async def _first_line(process: Process) -> bytes:
    assert process.stdout is not None
    try:
        async with asyncio.timeout(_START_SECONDS):
            if line := await process.stdout.readline():
                return line
            why = (await process.communicate())[1].decode(errors="replace").strip()
    except TimeoutError as error:
        raise _LostError(_("The solo game's server hangs as it starts; try again.")) from error
    raise _LostError(why.rpartition("\n")[2] or _("The solo game could not start."))


async def _stop(process: Process) -> None:
    # Closing its input is what stops it, here and if this process dies.
    assert process.stdin is not None
    process.stdin.close()
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                await process.communicate()
    finally:
        # Also if the wait was cancelled: until it is gone it holds the folder that the next needs.
        with suppress(ProcessLookupError):
            process.kill()
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                await process.wait()
