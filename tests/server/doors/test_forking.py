import asyncio
import json
import socket
import sys
from contextlib import ExitStack, aclosing

import pytest

from nox_protocol.wire.launch import Launch
from nox_server.doors.ssh import forking
from nox_server.doors.ssh.forking import ForkServer

WITH_A_CLIENT_THAT_REPORTS = """
import json, os, random, secrets, ssl, sys
from nox_client import cli, fork_server

def report(arguments):
    drawn = [random.random(), secrets.token_hex(), ssl.RAND_bytes(16).hex()]
    print(json.dumps({"drawn": drawn, "descriptors": os.listdir("/dev/fd")}), flush=True)
    return len(sys.stdin.read())

ssl.RAND_bytes(16)
cli.main = report
fork_server._serve()
"""


@pytest.fixture
async def forks(monkeypatch):
    monkeypatch.setattr(forking, "PYTHON", (sys.executable, "-c", WITH_A_CLIENT_THAT_REPORTS))
    async with aclosing(ForkServer()) as server:
        yield server


@pytest.fixture
def launch(tmp_path):
    return Launch([], {}, str(tmp_path))


async def test_each_child_has_its_own_randomness_descriptors_and_status(forks, launch):
    clients, reports = [], []
    with ExitStack() as stack:
        for number in range(3):
            near, far = map(stack.enter_context, socket.socketpair())
            clients.append(await forks.start(launch, far.fileno()))
            reports.append(json.loads(await asyncio.to_thread(near.recv, 1000)))
            near.sendall(b"x" * number)
    assert [await client.wait() for client in clients] == [0, 1, 2]
    assert len({each for report in reports for each in report["drawn"]}) == 9
    # The standard three, the control socket, and the folder that is being listed.
    assert [len(report["descriptors"]) for report in reports] == [5, 5, 5]


async def test_a_guest_who_leaves_just_as_their_child_answers_gets_no_client(
    forks, launch, monkeypatch
):
    feed = asyncio.StreamReader.feed_data
    near, far = socket.socketpair()
    with near, far:
        starting = asyncio.create_task(forks.start(launch, far.fileno()))
        monkeypatch.setattr(
            asyncio.StreamReader, "feed_data", lambda *both: (feed(*both), starting.cancel())
        )
        await asyncio.wait([starting])
        assert starting.cancelled()
        far.close()
        assert await asyncio.to_thread(near.recv, 1) == b""


async def test_a_fork_server_that_hangs_twice_is_named_as_the_cause(launch, monkeypatch):
    monkeypatch.setattr(forking, "PYTHON", (sys.executable, "-c", "import signal; signal.pause()"))
    monkeypatch.setattr(forking, "_FORK_SECONDS", 0)
    async with aclosing(ForkServer()) as forks:
        with pytest.raises(OSError, match="hangs"):
            await forks.start(launch, 0)
