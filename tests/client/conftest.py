from contextlib import asynccontextmanager

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from nox_client.profile.profile import Profile
from nox_client.tui.gate import Gate
from nox_protocol.wire.address import Address
from nox_protocol.wire.events import Welcome
from tests.support.screens import client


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
def showing(profile, monkeypatch):
    """The client with no server: the test supplies what happens and reads what is sent."""
    monkeypatch.setattr(Gate, "connect", lambda *_, **__: None)

    @asynccontextmanager
    async def show(*happenings, size=(80, 24)):
        async with client(Address("attic"), profile, size=size) as seat:
            seat.sent = []
            seat.app.begin(lambda request: not seat.sent.append(request))
            for happening in (Welcome(1, "North", "token", "BCDF", "K7QF-2M9X"), *happenings):
                seat.app.take(happening)
            await seat.pilot.pause()
            seat.sent.clear()
            yield seat

    return show
