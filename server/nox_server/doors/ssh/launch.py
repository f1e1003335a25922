"""The server's end of the door: starts its process, and keeps the tickets of its guests."""

import asyncio
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from subprocess import PIPE

import msgspec

from nox_protocol.wire.address import Address
from nox_server.doors import messages
from nox_server.login.tickets import Ticket, Tickets
from nox_server.settings import Settings, StartError

log = logging.getLogger(__name__)

_CLOSING_SECONDS = 5
_BROKEN = "The SSH door could not start; reinstall Nox, or leave out --ssh."


@asynccontextmanager
async def running_door(
    sockets: list[socket.socket], game: Address, settings: Settings, tickets: Tickets
) -> AsyncIterator[str]:
    """Takes over `sockets`. Yields the fingerprint of the host key."""
    listeners = [each.fileno() for each in sockets]
    setup = msgspec.json.encode(messages.Setup(listeners, game, settings.ssh_sessions))
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "nox_server.doors.ssh", settings.data, setup),
        stdin=PIPE,
        stdout=PIPE,
        pass_fds=listeners,
        # Out of reach of Ctrl+C and a closed terminal. It ends when its input does.
        start_new_session=True,
    )
    for each in sockets:
        each.close()
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        line = await process.stdout.readline()
        first = messages.decode(line) if line else None
        if not isinstance(first, messages.Opened):
            raise StartError(first.text if isinstance(first, messages.Problem) else _BROKEN)
        listening = asyncio.create_task(_listen(process.stdout, process.stdin, tickets))
        try:
            yield first.fingerprint
        finally:
            listening.cancel()
    finally:
        process.stdin.close()
        try:
            await asyncio.wait_for(process.wait(), _CLOSING_SECONDS)
        except TimeoutError:
            process.kill()


async def _listen(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, tickets: Tickets
) -> None:
    async for line in reader:
        match messages.decode(line):
            case messages.Arrived(ticket, address, key):
                signed_in = partial(writer.write, f"{ticket}\n".encode())
                tickets[ticket] = Ticket(address, key, signed_in)
            case messages.Gone(ticket):
                del tickets[ticket]
            case messages.Problem(text):
                log.error("%s", text)
    tickets.clear()
    log.error("The SSH door has stopped. Restart the server to open it again.")
