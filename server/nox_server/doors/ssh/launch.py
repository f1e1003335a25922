"""The server's end of the door: keeps its process running, and the tickets of its guests."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from subprocess import PIPE

import msgspec

from nox_protocol.wire.address import Address
from nox_server.doors import messages
from nox_server.doors.folders import remove_guest_folders
from nox_server.login.tickets import Ticket, Tickets
from nox_server.settings import Settings, StartError

log = logging.getLogger(__name__)

_OPENING_SECONDS = 30
_CLOSING_SECONDS = 4
_PROBE_SECONDS = 2.0
# Replacing the door drops its guests, so a door that is only busy gets several chances.
_UNANSWERED_PROBES = 4
_FIRST_RETRY_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 30.0
_BROKEN = "The SSH door could not start; reinstall Nox, or leave out --ssh."


@asynccontextmanager
async def running_door(
    sockets: list[socket.socket], game: Address, settings: Settings, tickets: Tickets
) -> AsyncIterator[str]:
    """Yields the fingerprint of the host key.

    `sockets` stay open here, so the port is kept and newcomers wait while a door is replaced.
    """
    setup = messages.Setup([each.fileno() for each in sockets], game, settings.ssh_sessions)
    door = _Door(setup, settings, tickets)
    try:
        fingerprint = await door.open()
        keeping = asyncio.create_task(_keep_open(door))
        try:
            yield fingerprint
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])
        await door.see_guests_out()
    finally:
        await door.kill()


class _Door:
    def __init__(self, setup: messages.Setup, settings: Settings, tickets: Tickets) -> None:
        self._setup = setup
        self._data = settings.data
        self._tickets = tickets
        self._process: asyncio.subprocess.Process | None = None

    async def open(self) -> str:
        remove_guest_folders(self._data)
        setup = msgspec.json.encode(self._setup)
        try:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "nox_server.doors.ssh", self._data, setup),
                stdin=PIPE,
                stdout=PIPE,
                pass_fds=self._setup.listeners,
                # asyncssh fails for a user who has no home, though it needs nothing there.
                env={"HOME": str(self._data.absolute())} | os.environ,
                # Out of reach of Ctrl+C and a closed terminal. It ends when its input does.
                start_new_session=True,
            )
            first = await self._hear(_OPENING_SECONDS)
        except OSError as error:
            cause = error.strerror or "its process hangs"
            raise StartError(f"The SSH door could not start ({cause}).") from error
        if not isinstance(first, messages.Opened):
            raise StartError(first.text if isinstance(first, messages.Problem) else _BROKEN)
        return first.fingerprint

    async def attend(self) -> None:
        """Returns when the door has died or hangs."""
        unanswered = 0
        while unanswered <= _UNANSWERED_PROBES:
            try:
                message, unanswered = await self._hear(_PROBE_SECONDS), 0
            except TimeoutError:
                unanswered += 1
                self._tell(messages.PROBE)
                continue
            match message:
                case messages.Arrived(ticket, address, key):
                    self._tickets[ticket] = Ticket(address, key, partial(self._tell, ticket))
                case messages.Gone(ticket):
                    del self._tickets[ticket]
                case messages.Problem(text):
                    log.error("%s", text)
                case None:
                    return

    async def see_guests_out(self) -> None:
        if (process := self._process) is not None and process.stdin is not None:
            process.stdin.close()
            with suppress(ProcessLookupError, TimeoutError):
                process.send_signal(signal.SIGCONT)
                await asyncio.wait_for(process.wait(), _CLOSING_SECONDS)

    async def kill(self) -> None:
        """Leaves nothing of the door or its guests."""
        if (process := self._process) is None:
            return
        self._process = None
        self._tickets.clear()
        # The guests' clients are in the door's process group. macOS refuses one of only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _CLOSING_SECONDS)
        finally:
            remove_guest_folders(self._data)

    async def _hear(self, seconds: float) -> messages.FromDoor | None:
        assert self._process is not None
        assert self._process.stdout is not None
        async with asyncio.timeout(seconds):
            line = await self._process.stdout.readline()
        return messages.decode(line) if line.endswith(b"\n") else None

    def _tell(self, line: str) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(f"{line}\n".encode())


async def _keep_open(door: _Door) -> None:
    while True:
        await door.attend()
        log.error("The SSH door has stopped, and is being opened again.")
        wait = _FIRST_RETRY_SECONDS
        while True:
            await door.kill()
            await asyncio.sleep(wait)
            try:
                await door.open()
                break
            except StartError as error:
                log.error("%s", error)
                wait = min(2 * wait, _LONGEST_RETRY_SECONDS)
        log.info("The SSH door is open again.")
