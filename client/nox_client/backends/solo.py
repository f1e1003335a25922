"""A game against bots on a private server, begun at once or taken up where it was left."""

from collections.abc import AsyncGenerator, Awaitable
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryFile

from msgspec.structs import replace

from nox_client.backends.backend import Connected, Disconnected, Login, Report
from nox_client.backends.private_server import private_server
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError, OfflineError
from nox_client.profile.files import make_private_folder
from nox_client.profile.profile import Profile, file_name
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import events, requests
from nox_protocol.wire.message import Answer, Level, Request

_OPPONENTS: tuple[Level, ...] = ("easy", "medium", "hard")


class Solo:
    def __init__(self, login: Login, profile: Profile) -> None:
        self._name = login.name
        self._profile = profile
        self._server: RemoteServer | None = None

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        if self._server is None:
            raise OfflineError
        return self._server.ask(request)

    async def reports(self) -> AsyncGenerator[Report]:
        profile, dealing = self._profile, False
        folder = _writable(profile.folder / "solo" / file_name(profile.origin))
        while True:
            async with private_server(folder) as login:
                server = self._server = RemoteServer(replace(login, name=self._name), profile)
                async with aclosing(server.reports()) as reports:
                    async for report in reports:
                        if isinstance(report, Connected) and not report.table_follows:
                            server.tell(requests.Create("standard", MAX_SEATS))
                            report, dealing = Connected(report.name), True
                        yield report
                        if isinstance(report, Disconnected):
                            # It may have died, and nobody else would start it again.
                            break
                        # After the yield, so that the client's randomness goes ahead of the start.
                        if dealing and isinstance(report, events.View):
                            dealing = False
                            server.tell(*map(requests.AddBot, _OPPONENTS), requests.Start())


def _writable(folder: Path) -> Path:
    try:
        make_private_folder(folder)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ClientError(
            f"Solo games cannot be saved in {folder} ({error.strerror}); "
            "make it writable, or set NOX_PROFILE to another folder."
        ) from error
    return folder
