from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from nox_client.backends.backend import Connected, Login
from nox_client.language import ENGLISH
from nox_client.profile.profile import Profile
from nox_protocol.wire.address import Address
from nox_protocol.wire.events import Tables
from tests.support.screens import client
from tests.support.scripted import ScriptedServer


class TextSnapshots(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(TextSnapshots)


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "client")


@pytest.fixture
def no_search(monkeypatch):
    """The home screen finds no server, and sends nothing to this machine's network."""

    async def search(found):
        pass

    monkeypatch.setattr("nox_client.session.home.search", search)


@pytest.fixture
def showing(profile, monkeypatch):
    """The client with no server: the test supplies what happens and reads what is sent."""

    @asynccontextmanager
    async def show(*happenings, size=(80, 24), web=None, language=ENGLISH):
        """The first may be a login. The next is the lobby's tables or a view."""
        watch = isinstance(happenings[0], Login) and happenings[0].watch
        first, *reports = (each for each in happenings if not isinstance(each, Login))
        server, in_lobby = ScriptedServer(), isinstance(first, Tables)
        server.invitation = replace(
            server.invitation, web=web, key=(web and web.split("/")[3]) or None
        )
        monkeypatch.setattr("nox_client.session.client.RemoteServer", lambda *_: server)
        async with client(
            Address("attic"), profile, size=size, language=language, watch=watch
        ) as seat:
            seat.server, seat.sent, seat.gets = server, server.sent, server.say
            server.tables = first if in_lobby else server.tables
            await server.say(Connected("North", table_follows=not in_lobby))
            await server.say(*([] if in_lobby else [first]), *reports)
            await seat.pilot.pause()
            seat.sent.clear()
            yield seat

    return show
