"""An exported game. The bots live in a server, so its review starts one for the moment."""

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
from nox_client.profile.profile import Profile
from nox_protocol.game.record import Record
from nox_protocol.wire.message import Answer, Request


class GameFile:
    def __init__(self, record: Record) -> None:
        self._record = record

    async def ask(self, request: Request[Answer]) -> Answer:
        with suppress(OfflineError):
            return await self._ask_new_server(request)
        return await self._ask_new_server(request)

    async def _ask_new_server(self, request: Request[Answer]) -> Answer:
        with tempfile.TemporaryDirectory(prefix="nox-review-") as folder:
            async with private_server(Path(folder, "server")) as login:
                server = RemoteServer(replace(login, name="Reviewer"), Profile(Path(folder)))
                async with aclosing(server.reports()) as reports:
                    await anext(reports)
                    # Reading is what brings the answer in.
                    reading = asyncio.ensure_future(anext(reports))
                    try:
                        return await server.ask(request)
                    except OfflineError as error:
                        raise ClientError("The review was cut short; ask for it again.") from error
                    finally:
                        reading.cancel()
                        await asyncio.wait([reading])

    async def reports(self) -> AsyncGenerator[Report]:
        yield self._record
        await asyncio.Event().wait()
