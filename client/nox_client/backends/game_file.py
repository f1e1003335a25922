"""Gets the review of a game file. The bots live in a server, so it starts one for the moment."""

import tempfile
from contextlib import aclosing
from pathlib import Path

from msgspec.structs import replace

from nox_client.backends.private_server import private_server
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError
from nox_client.profile.profile import Profile
from nox_protocol.wire.archive import Review
from nox_protocol.wire.events import Error, Welcome
from nox_protocol.wire.requests import AskForReview


async def review_privately(request: AskForReview) -> Review:
    with tempfile.TemporaryDirectory(prefix="nox-review-") as folder:
        async with private_server(Path(folder, "server")) as login:
            connection = RemoteServer(
                replace(login, name="Reviewer"), Profile(Path(folder, "client"))
            )
            async with aclosing(connection.happenings()) as happenings:
                async for happening in happenings:
                    if isinstance(happening, Welcome):
                        connection.send(request)
                    elif isinstance(happening, Error):
                        raise ClientError(happening.message)
                    elif isinstance(happening, Review):
                        return happening
    raise AssertionError("a connection ends only by raising")
