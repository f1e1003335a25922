"""Starts a browser's client, with a stream to it and one from it."""

import asyncio
import socket
import sys
from contextlib import ExitStack
from subprocess import PIPE, STDOUT
from typing import NamedTuple, Protocol

from nox_protocol.wire.launch import Launch
from nox_server.doors.client_command import PYTHON
from nox_server.doors.forking import ForkServer

# An exported game is one line.
_LONGEST_LINE = 8 * 1024 * 1024


class _Process(Protocol):
    async def wait(self) -> int: ...
    def kill(self) -> None: ...


class PipedClient(NamedTuple):
    process: _Process
    keys: asyncio.StreamWriter
    screen: asyncio.StreamReader
    streams: list[asyncio.StreamWriter]
    """All that there is to close."""


async def start_piped(forks: ForkServer, launch: Launch) -> PipedClient:
    if sys.platform == "win32":
        process = await asyncio.create_subprocess_exec(
            *(*PYTHON, "nox_client", *launch.arguments),
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            cwd=launch.home,
            env=launch.environment,
            limit=_LONGEST_LINE,
        )
        assert process.stdin is not None
        assert process.stdout is not None
        return PipedClient(process, process.stdin, process.stdout, [process.stdin])
    # Two pairs: on one, keys that the client left unread would cost the page its last words.
    (to_client, its_keys), (from_client, its_screen) = socket.socketpair(), socket.socketpair()
    with to_client, its_keys, from_client, its_screen, ExitStack() as on_failure:
        _, keys = await asyncio.open_connection(sock=to_client.dup())
        on_failure.callback(keys.close)
        screen, unused = await asyncio.open_connection(sock=from_client.dup(), limit=_LONGEST_LINE)
        on_failure.callback(unused.close)
        process = await forks.start(launch, its_keys.fileno(), its_screen.fileno())
        on_failure.pop_all()
    return PipedClient(process, keys, screen, [keys, unused])
