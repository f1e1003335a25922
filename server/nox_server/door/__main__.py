"""The door's process. It follows the server's notes until they end."""

import asyncio
import logging
import os
import signal
import socket
import sys
import warnings
from contextlib import suppress
from pathlib import Path

from nox_protocol.wire.text import harmless
from nox_server.door import notes
from nox_server.settings import StartError

with warnings.catch_warnings(action="ignore"):
    # asyncssh warns about old ciphers in its own code, which the operator can do nothing about.
    from nox_server.door.door import open_door
    from nox_server.door.guest import House


class _ToServer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        cause = f" ({record.exc_info[1]!r})" if record.exc_info else ""
        _tell(notes.Trouble(harmless(f"At the SSH door: {record.getMessage()}{cause}"[:1000])))


def _tell(note: notes.Note) -> None:
    # The server may be gone, and the guests are still to be seen out.
    with suppress(OSError):
        os.write(sys.stdout.fileno(), notes.pack(note))


async def _serve(data: Path) -> None:
    loop, server = asyncio.get_running_loop(), asyncio.StreamReader()
    pipe, _ = await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(server), sys.stdin)
    loop.add_signal_handler(signal.SIGTERM, pipe.close)
    if not (line := await server.readline()):
        return
    orders = notes.unpack(line)
    assert isinstance(orders, notes.Orders)
    house = House(orders.game, orders.capacity, _tell)
    sockets = [socket.socket(fileno=each) for each in orders.listeners]
    async with open_door(sockets, house, data) as fingerprint:
        _tell(notes.Opened(fingerprint))
        async for line in server:
            if isinstance(note := notes.unpack(line), notes.SignedIn):
                house.strangers.discard(note.ticket)


logging.getLogger().addHandler(_ToServer(logging.ERROR))
try:
    asyncio.run(_serve(Path(sys.argv[1])))
except StartError as error:
    _tell(notes.Trouble(harmless(str(error))))
except Exception:
    logging.exception("a bug")
