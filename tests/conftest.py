import gc
import os
import sys
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from nox_server.settings import Settings
from nox_server.startup.serve import running
from tests.support.peer import Peer

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Many containers forbid it, and then each worker and each child compiles all that it imports.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The bots' matrices are small, so more threads would only spin, on the other workers' cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported stays, and searching it for garbage takes a quarter of a screen's test."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000, 3, 3)
        gc.enable()


def pytest_collection_modifyitems(items):
    """Those that need longer than the usual limit go first, so that none is left running alone."""
    items.sort(key=lambda item: item.get_closest_marker("timeout") is None)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("TEXTUAL_ANIMATIONS", "none")
    for name in ("NOX_PROFILE", "NO_COLOR", "SSH_CONNECTION", "NOX_PASSWORD"):
        monkeypatch.delenv(name, raising=False)


class Host:
    """A real server on loopback, inside the test's own event loop."""

    def __init__(self, data):
        self.data = data
        self.address = None
        self.peers = []
        self._stack = AsyncExitStack()

    async def start(self, **options):
        """Start, or restart on the same port with the same data."""
        await self.stop()
        port = self.address.port if self.address else 0
        usual = {"data": self.data, "host": "127.0.0.1", "port": port, "pace": 0}
        self.server, self.address, self.banner = await self._stack.enter_async_context(
            running(Settings(**usual | options))
        )

    async def stop(self):
        await self._stack.aclose()

    async def connect(self):
        self.peers.append(await Peer.connect(self.address))
        return self.peers[-1]

    async def player(self, name, **fields):
        peer = await self.connect()
        await peer.hello(name, **fields)
        return peer

    async def table(self, *names, bots=(), start=True, variant="standard", seats=6, **options):
        """Seat the named people and the bots, and have each person read up to the latest view."""
        host, *guests = people = [await self.player(name) for name in names]
        code = (await host.ask("create", "view", variant=variant, seats=seats, **options))["table"]
        for guest in guests:
            await guest.ask("join", "view", table=code)
        for level in bots:
            host.send("add_bot", level=level)
        if start:
            host.send("start")
        wanted = (len(names) + len(bots), not start)
        for peer in people:
            await peer.view_where(lambda v: (len(v["seats"]), v["phase"] == "waiting") == wanted)
        return people


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path / "server")
    await host.start()
    yield host
    for peer in host.peers:
        peer.close()
    await host.stop()
