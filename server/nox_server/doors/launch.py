"""The server's end of a door: keeps its process running, and the tickets of its guests."""

import asyncio
import logging
import os
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from subprocess import PIPE

import msgspec

from nox_protocol.wire.address import Address
from nox_server.doors import messages
from nox_server.doors.folders import remove_guest_folders
from nox_server.login.guard import Guard
from nox_server.login.tickets import Ticket, Visitor
from nox_server.settings import Settings, StartError

log = logging.getLogger(__name__)

_MODULES = {"ssh": "nox_server.doors.ssh", "web": "nox_web"}
_OPENING_SECONDS = 30
_CLOSING_SECONDS = 4
_PROBE_SECONDS = 2.0
# Replacing the door drops its guests, so a door that is only busy gets several chances.
_UNANSWERED_PROBES = 4
_FIRST_RETRY_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 30.0


@asynccontextmanager
async def running_door(
    kind: messages.Door,
    sockets: list[socket.socket],
    game: Address,
    settings: Settings,
    guard: Guard,
) -> AsyncIterator[str]:
    """Run a door's process, restarting it if lost. Yields its key's fingerprint, if it has one.

    `sockets` stay open here, so the port is kept and newcomers wait while a door is replaced.
    """
    addresses: list[Address] = []
    if sys.platform == "win32":
        addresses = [Address(*each.getsockname()[:2]) for each in sockets]
        while sockets:
            sockets.pop().close()
    capacity = settings.ssh_sessions if kind == "ssh" else settings.web_sessions
    listeners = [each.fileno() for each in sockets]
    setup = messages.Setup(
        kind,
        listeners,
        addresses,
        game,
        capacity,
        settings.host,
        settings.tls,
        settings.password is not None,
        settings.public_url,
    )
    door = _Door(setup, settings, guard)
    try:
        fingerprint = await door.open()
        keeping = asyncio.create_task(_keep_open(door))
        try:
            yield fingerprint
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])
        await door.stop_gracefully()
    finally:
        await door.kill()


class _Door:
    def __init__(self, setup: messages.Setup, settings: Settings, guard: Guard) -> None:
        self.title = messages.TITLES[setup.door]
        self._setup = setup
        self._data = settings.data
        self._guard = guard
        self._tickets: set[str] = set()
        self._knocks: set[tuple[object, int]] = set()
        """Those that wait, each with its process: a new door counts from the start."""
        self._process: asyncio.subprocess.Process | None = None

    async def open(self) -> str:
        self._tidy()
        module, setup = _MODULES[self._setup.door], msgspec.json.encode(self._setup)
        try:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", module, self._data, setup.decode()),
                stdin=PIPE,
                stdout=PIPE,
                pass_fds=self._setup.listeners,
                # asyncssh fails for a user who has no home, though it needs nothing there.
                env={"HOME": str(self._data.absolute())} | os.environ,
                # Out of reach of Ctrl+C and a closed terminal. It ends when its input does.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            first = await self._hear(_OPENING_SECONDS)
        except OSError as error:
            cause = error.strerror or "its process hangs"
            raise StartError(f"The {self.title} could not start ({cause}).") from error
        if not isinstance(first, messages.Opened):
            cure = f"reinstall Nox, or leave out --{self._setup.door}"
            broken = f"The {self.title} could not start; {cure}."
            raise StartError(first.text if isinstance(first, messages.Problem) else broken)
        return first.fingerprint

    async def attend(self) -> None:
        """Handle the door's messages until it dies or hangs."""
        unanswered = 0
        while unanswered <= _UNANSWERED_PROBES:
            try:
                message, unanswered = await self._hear(_PROBE_SECONDS), 0
            except TimeoutError:
                unanswered += 1
                self._tell(messages.Probe())
                continue
            match message:
                case messages.Arrived(ticket, address, key, vouched):
                    signed_in = partial(self._tell, messages.SignedIn(ticket))
                    self._guard.tickets[ticket] = Ticket(address, key, signed_in, vouched)
                    self._tickets.add(ticket)
                case messages.Gone(ticket):
                    self._take_back(ticket)
                case messages.Knock(number, address, key, encrypted, guess, proof):
                    knock = self._process, number
                    self._knocks.add(knock)
                    waits = partial(self._knocks.__contains__, knock)
                    answer = partial(self._answer, knock)
                    self._guard.vouch(Visitor(address, key, encrypted, waits), guess, proof, answer)
                case messages.Withdrawn(number):
                    self._knocks.discard((self._process, number))
                case messages.TurnedAway(address):
                    self._guard.outsider_log.turned_away(address)
                case messages.Problem(text, details):
                    log.error("%s", text, extra={"details": details})
                case None:
                    return

    async def stop_gracefully(self) -> None:
        if (process := self._process) is not None and process.stdin is not None:
            process.stdin.close()
            with suppress(ProcessLookupError, TimeoutError):
                if sys.platform != "win32":
                    process.send_signal(signal.SIGCONT)
                await asyncio.wait_for(process.wait(), _CLOSING_SECONDS)

    async def kill(self) -> None:
        """Kill the door's process and its guests' clients."""
        if (process := self._process) is None:
            return
        self._process = None
        self._knocks.clear()
        for ticket in list(self._tickets):
            self._take_back(ticket)
        # The guests' clients are in the door's process group. macOS refuses one of only zombies.
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _CLOSING_SECONDS)
        finally:
            self._tidy()

    def _tidy(self) -> None:
        if self._setup.door == "ssh":
            remove_guest_folders(self._data)

    async def _hear(self, seconds: float) -> messages.FromDoor | None:
        assert self._process is not None
        assert self._process.stdout is not None
        async with asyncio.timeout(seconds):
            line = await self._process.stdout.readline()
        return messages.from_door(line) if line.endswith(b"\n") else None

    def _take_back(self, ticket: str) -> None:
        self._tickets.remove(ticket)
        del self._guard.tickets[ticket]

    def _answer(self, knock: tuple[object, int], proof: str | None) -> None:
        self._knocks.discard(knock)
        self._tell(messages.Answer(knock[1], proof))

    def _tell(self, message: messages.ToDoor) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(msgspec.json.encode(message) + b"\n")


async def _keep_open(door: _Door) -> None:
    while True:
        await door.attend()
        log.error("The %s has stopped, and is being opened again.", door.title)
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
        log.info("The %s is open again.", door.title)
