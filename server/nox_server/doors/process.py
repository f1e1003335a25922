"""A door's process. It runs until its input, from the server, ends."""

import asyncio
import logging
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path

import msgspec

from nox_protocol.wire.text import harmless
from nox_server.doors.guests import Guests
from nox_server.doors.messages import TITLES, Opened, Problem, Setup, tell_server, to_door
from nox_server.parent_death import continue_on_parent_death
from nox_server.settings import StartError
from nox_stdio import take_input

Opener = Callable[[list[socket.socket], Guests, Setup], AbstractAsyncContextManager[str]]
"""It yields the fingerprint of the door's key, if there is one."""


class _ToServer(logging.Handler):
    def __init__(self, title: str) -> None:
        super().__init__(logging.ERROR)
        self._title = title

    def emit(self, record: logging.LogRecord) -> None:
        cause = f" ({record.exc_info[1]!r})" if record.exc_info else ""
        text = harmless(f"At the {self._title}: {record.getMessage()}{cause}"[:1000])
        tell_server(Problem(text, self.format(record)[-5000:] if record.exc_info else ""))


def run_door(open_door: Opener) -> None:
    setup = msgspec.json.decode(sys.argv[2], type=Setup)
    continue_on_parent_death()
    logging.getLogger().addHandler(_ToServer(TITLES[setup.door]))
    try:
        asyncio.run(_serve(open_door, Path(sys.argv[1]), setup))
    except StartError as error:
        tell_server(Problem(harmless(str(error))))
    except Exception:
        logging.exception("a bug")


async def _serve(open_door: Opener, data: Path, setup: Setup) -> None:
    loop, guests, ended = asyncio.get_running_loop(), Guests(setup, data), asyncio.Event()
    server = take_input()

    def listen() -> None:
        with server, suppress(OSError, RuntimeError):
            for line in server:
                if line.endswith(b"\n"):
                    loop.call_soon_threadsafe(guests.hear, to_door(line))
            loop.call_soon_threadsafe(ended.set)

    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(ended.set))
    sockets = [socket.socket(fileno=each) for each in setup.listeners]
    for each in setup.addresses:
        family = socket.AF_INET6 if ":" in each.host else socket.AF_INET
        sockets.append(socket.create_server((each.host, each.port), family=family))
    async with open_door(sockets, guests, setup) as fingerprint:
        tell_server(Opened(fingerprint))
        threading.Thread(target=listen, daemon=True).start()
        await ended.wait()
