import asyncio
import json
import socket
import sys
from contextlib import aclosing

import pytest

from nox_protocol.wire.launch import Launch
from nox_server.doors import forking
from nox_server.doors.forking import ForkServer
from nox_server.doors.web.piped_client import start_piped

WITH_A_CLIENT_THAT_REPORTS = """
import json, os, random, secrets, ssl, sys
from nox_client import cli, fork_server

def report(arguments):
    drawn = [random.random(), secrets.token_hex(), ssl.RAND_bytes(16).hex()]
    print(json.dumps({"drawn": drawn, "descriptors": os.listdir("/dev/fd")}))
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
    clients = [await start_piped(forks, launch) for _ in range(3)]
    reports = [json.loads(await client.screen.readline()) for client in clients]
    for number, client in enumerate(clients):
        client.keys.write(b"x" * number)
        for stream in client.streams:
            stream.close()
    assert [await client.process.wait() for client in clients] == [0, 1, 2]
    assert len({each for report in reports for each in report["drawn"]}) == 9
    # The standard three, the control socket, and the folder that is being listed.
    assert [len(report["descriptors"]) for report in reports] == [5, 5, 5]


async def test_a_guest_who_leaves_just_as_their_child_answers_gets_no_client(
    forks, launch, monkeypatch
):
    feed = asyncio.StreamReader.feed_data
    near, far = socket.socketpair()
    with near, far:
        starting = asyncio.create_task(forks.start(launch, far.fileno(), far.fileno()))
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
            await start_piped(forks, launch)


@pytest.mark.parametrize("ending", [asyncio.CancelledError, OSError])
async def test_a_start_that_ends_between_its_two_streams_closes_the_first(
    launch, monkeypatch, ending
):
    writers, open_connection = [], asyncio.open_connection

    async def only_one(sock, **options):
        if writers:
            sock.close()
            raise ending
        reader, writer = await open_connection(sock=sock, **options)
        writers.append(writer)
        return reader, writer

    monkeypatch.setattr(asyncio, "open_connection", only_one)
    with pytest.raises(ending):
        await start_piped(ForkServer(), launch)
    assert writers[0].is_closing()
