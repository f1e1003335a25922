"""A game against bots on a private server, begun at once or taken up where it was left."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from msgspec.structs import replace

from nox_client.backends.backend import Happening, Offline
from nox_client.backends.private_server import private_server
from nox_client.backends.remote import RemoteServer
from nox_client.profile.profile import Profile, file_name
from nox_client.session.options import Login
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import events, requests
from nox_protocol.wire.message import Level, Message

_OPPONENTS: tuple[Level, ...] = ("easy", "medium", "hard")


class Solo:
    def __init__(self, login: Login, profile: Profile) -> None:
        self._name = login.name
        self._profile = profile
        self._connection: RemoteServer | None = None

    def send(self, message: Message) -> bool:
        return self._connection is not None and self._connection.send(message)

    async def happenings(self) -> AsyncGenerator[Happening]:
        while True:
            async with aclosing(self._with_one_server()) as happenings:
                async for happening in happenings:
                    yield happening
                    if isinstance(happening, Offline):
                        # It may have died, and nobody else would start it again.
                        break

    async def _with_one_server(self) -> AsyncGenerator[Happening]:
        profile, dealing = self._profile, False
        async with private_server(profile.folder / "solo" / file_name(profile.origin)) as login:
            self._connection = RemoteServer(replace(login, name=self._name), profile)
            async with aclosing(self._connection.happenings()) as happenings:
                async for happening in happenings:
                    if isinstance(happening, events.Welcome) and happening.table is None:
                        dealing = self.send(requests.Create("standard", MAX_SEATS))
                        happening = replace(happening, table="", code=None)
                    yield happening
                    # After the yield, so that the client's randomness goes ahead of the start.
                    if dealing and isinstance(happening, events.View):
                        dealing = False
                        for request in (*map(requests.AddBot, _OPPONENTS), requests.Start()):
                            self.send(request)
