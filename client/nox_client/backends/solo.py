"""A game against bots on a private server, begun at once or taken up where it was left."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryFile

from msgspec.structs import replace

from nox_client.backends.backend import Connected, Disconnected, Login, Report
from nox_client.backends.private_server import new_seat_code, private_server
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError, CodeNeededError, NameTakenError, OfflineError, text_of
from nox_client.language import _
from nox_client.profile.files import make_private_folder
from nox_client.profile.profile import Profile
from nox_protocol.wire.events import Error, Left, View
from nox_protocol.wire.message import Answer, Request
from nox_protocol.wire.requests import Leave


class Solo:
    def __init__(self, login: Login, profile: Profile) -> None:
        self._name, self._plan = login.name, login.plan
        self._profile = profile
        self._server: RemoteServer | None = None
        self._arrived = False

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        if self._server is None:
            raise OfflineError
        return self._server.ask(request)

    async def reports(self) -> AsyncGenerator[Report]:
        profile, code = self._profile, None
        while True:
            try:
                async with private_server(_writable(profile.solo_folder)) as login:
                    login, code = replace(login, name=self._name, code=code), None
                    server = self._server = RemoteServer(login, profile)
                    async with aclosing(server.reports()) as reports:
                        async for report in self._from_the_game(server, reports):
                            yield report
                            if isinstance(report, Disconnected):
                                # It may have died or hung, and nobody else would start it again.
                                break
            except (NameTakenError, CodeNeededError) as taken:
                if login.code is not None:
                    raise ClientError(taken.text) from taken
                self._name, code = taken.name, await new_seat_code(profile.solo_folder, taken.name)

    async def _from_the_game(
        self, server: RemoteServer, reports: AsyncIterator[Report]
    ) -> AsyncIterator[Report]:
        """Deals if need be, and leaves out the table that was saved if a new one is on its way."""
        plan, dealing, saved = self._plan or self._profile.preferences().plan, False, None
        async for report in reports:
            match report:
                case _ if self._arrived:
                    yield report
                case Connected(name, table_follows=seated):
                    if dealing := not seated:
                        server.tell(plan)
                    yield Connected(name)
                case View() if not dealing and (self._plan or report.phase == "waiting"):
                    dealing, saved = True, report.game
                    if not report.practice:
                        server.tell(Leave())
                    server.tell(plan)
                case Error():
                    raise ClientError(text_of(report))
                case View() if report.game != saved:
                    self._arrived = True
                    yield report
                case _ if not isinstance(report, View | Left):
                    yield report


def _writable(folder: Path) -> Path:
    try:
        make_private_folder(folder)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ClientError(
            _(
                "Solo games cannot be saved in {folder} ({problem}); "
                "make it writable, or set NOX_PROFILE to another folder.",
                folder=str(folder),
                problem=error.strerror or str(error),
            )
        ) from error
    return folder
