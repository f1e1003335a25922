"""The SSH door's process. It runs until its input, from the server, ends."""

import asyncio
import logging
import signal
import socket
import sys
import warnings
from pathlib import Path

import msgspec

from nox_protocol.wire.text import harmless
from nox_server.doors.guests import Guests
from nox_server.doors.messages import PROBE, Alive, Opened, Problem, Setup, tell_server
from nox_server.orphans import wake_when_orphaned
from nox_server.settings import StartError

with warnings.catch_warnings(action="ignore"):
    # asyncssh warns about old ciphers in its own code, which the operator can do nothing about.
    from nox_server.doors.ssh.listener import open_door


class _ToServer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        cause = f" ({record.exc_info[1]!r})" if record.exc_info else ""
        tell_server(Problem(harmless(f"At the SSH door: {record.getMessage()}{cause}"[:1000])))


async def _serve(data: Path, setup: Setup) -> None:
    loop, server = asyncio.get_running_loop(), asyncio.StreamReader()
    pipe, _ = await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(server), sys.stdin)
    loop.add_signal_handler(signal.SIGTERM, pipe.close)
    guests = Guests(setup, data)
    sockets = [socket.socket(fileno=each) for each in setup.listeners]
    async with open_door(sockets, guests) as fingerprint:
        tell_server(Opened(fingerprint))
        async for line in server:
            if (said := line.decode().strip()) == PROBE:
                tell_server(Alive())
            else:
                guests.cancel_deadline(said)


wake_when_orphaned()
logging.getLogger().addHandler(_ToServer(logging.ERROR))
try:
    asyncio.run(_serve(Path(sys.argv[1]), msgspec.json.decode(sys.argv[2], type=Setup)))
except StartError as error:
    tell_server(Problem(harmless(str(error))))
except Exception:
    logging.exception("a bug")
