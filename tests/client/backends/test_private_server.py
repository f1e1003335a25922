import asyncio
import sys
from subprocess import PIPE

import pytest

from nox_client.backends import private_server
from nox_client.backends.backend import Login
from nox_client.session.client import Client, Face
from tests.support.waiting import until


@pytest.fixture
def started(monkeypatch):
    """Each server's process. None says anything, or stops when its input is closed."""
    processes = []

    async def start(*_flags, **_settings):
        hangs = (sys.executable, "-S", "-c", "import time; time.sleep(60)")
        process = await asyncio.create_subprocess_exec(*hangs, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        processes.append(process)
        return process

    monkeypatch.setattr(private_server, "_start", start)
    return processes


async def use(folder):
    async with private_server.private_server(folder):
        pass


async def test_a_server_is_gone_even_if_its_stop_is_cancelled(started, tmp_path):
    using = asyncio.create_task(use(tmp_path))
    await until(lambda: started)
    using.cancel()
    await until(started[0].stdin.is_closing)
    using.cancel()
    await asyncio.wait([using])
    assert using.cancelled()
    assert started[0].returncode is not None


async def test_a_client_ends_only_after_the_server_of_a_command(started, profile, monkeypatch):
    monkeypatch.setattr(private_server, "_STOP_SECONDS", 0.3)
    client = Client(Login(mode="none"), profile)
    running = asyncio.create_task(client.run(Face()))
    client.server.start(use(profile.folder))
    await until(lambda: started)
    client.switch(None)
    await running
    assert started[0].returncode is not None
