"""Asks a private server one thing. The bots live in a server, so a file's review needs one."""

import asyncio
import tempfile
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from pathlib import Path

from msgspec.structs import replace

from nox_client.backends.backend import Report
from nox_client.backends.private_server import private_server
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError, OfflineError
from nox_client.language import _
from nox_client.profile.profile import Profile
from nox_protocol.wire.message import Answer, Request

_TRIES = 2


async def ask_private_server(request: Request[Answer]) -> Answer:
    for _try in range(_TRIES):
        with suppress(OfflineError):
            return await _ask_new_server(request)
    raise ClientError(_("The review stopped halfway; try it again."))


async def _ask_new_server(request: Request[Answer]) -> Answer:
    with tempfile.TemporaryDirectory(prefix="nox-review-") as folder:
        async with private_server(Path(folder, "server")) as login:
            server = RemoteServer(replace(login, name="Reviewer"), Profile(Path(folder)))
            async with aclosing(server.reports()) as reports:
                await anext(reports)
                # Reading is what brings the answer in.
                reading = asyncio.ensure_future(_read_all(reports))
                try:
                    return await server.ask(request)
                finally:
                    reading.cancel()
                    await asyncio.wait([reading])


async def _read_all(reports: AsyncGenerator[Report]) -> None:
    with suppress(ClientError):
        async for _report in reports:
            pass
