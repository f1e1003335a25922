"""A server of one's own, for solo games and for reviewing a file."""

import asyncio
import os
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

import msgspec

from nox_client.backends.backend import Login
from nox_client.errors import ClientError
from nox_protocol.wire.attached import NotStarted, Started

_STOP_SECONDS = 5


@asynccontextmanager
async def private_server(data: Path) -> AsyncIterator[Login]:
    """It listens on loopback, behind a password that keeps out this machine's other users."""
    password = secrets.token_hex(16)
    environment = {
        k: v for k, v in os.environ.items() if not k.startswith("NOX_") or k == "NOX_PACE"
    }
    flags = ("--host", "127.0.0.1", "--port", "0", f"--data={data}", "--attached")
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "nox_server", *flags),
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        env=environment | {"NOX_PASSWORD": password},
        # Out of reach of Ctrl+C and Ctrl+Z, which are for the client.
        start_new_session=True,
    )
    try:
        assert process.stdout is not None
        if not (line := await process.stdout.readline()):
            why = (await process.communicate())[1].decode(errors="replace").strip()
            raise ClientError(why.rpartition("\n")[2] or "The solo game could not start.")
        match msgspec.json.decode(line, type=Started | NotStarted):
            case Started(address):
                yield Login(address, password=password, mode="solo")
            case NotStarted(folder_in_use=True):
                raise ClientError("Your solo game is open in another window; quit it there first.")
            case NotStarted(problem):
                raise ClientError(problem)
    finally:
        try:
            # Closing its input is what stops it, here and if this process dies.
            assert process.stdin is not None
            process.stdin.close()
            await asyncio.wait_for(process.communicate(), _STOP_SECONDS)
        except TimeoutError:
            process.kill()
