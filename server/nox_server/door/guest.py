"""One SSH session. It can ask for a terminal and a shell, and the shell is the game."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from nox_protocol.wire.address import Address
from nox_server.door import notes
from nox_server.door.booth import Booth, client_command, client_environment

log = logging.getLogger(__name__)

# Time to type a name and the password. After it the place goes to somebody else.
_SIGN_IN_SECONDS = 120
_FAREWELL = b"The Nox server has stopped. Your seat is kept: connect again when it is back.\r\n"


class House:
    """What all guests share."""

    def __init__(self, game: Address, capacity: int, tell: Callable[[notes.Note], None]) -> None:
        self.game = game
        self.capacity = capacity
        self.tell = tell
        self.strangers: set[str] = set()
        """The tickets of guests whom the server has not welcomed yet."""
        self.loop = asyncio.get_running_loop()
        self.stays: set[asyncio.Task[None]] = set()

    async def empty(self) -> None:
        for stay in self.stays:
            stay.cancel()
        await asyncio.gather(*self.stays, return_exceptions=True)


class GuestSession(asyncssh.SSHServerSession[bytes]):
    def __init__(self, house: House, key: str | None, ssh: asyncssh.SSHServerConnection) -> None:
        self._house = house
        self._key = key
        self._ssh = ssh
        self._address: str = ssh.get_extra_info("peername")[0]
        self._booth: Booth | None = None
        self._refusal: str | None = None

    @property
    def playing(self) -> bool:
        return self._booth is not None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: object, term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Accepted only in order to say why not.
        self._refusal = "This door gives the game Nox and runs no commands. Connect without one."
        return True

    def session_started(self) -> None:
        house = self._house
        if self._refusal is None and len(house.stays) >= house.capacity:
            self._refusal = f"All {house.capacity} places at this door are taken. Try again later."
        if self._refusal is not None:
            self._channel.write_stderr(f"{self._refusal}\r\n".encode())
            self._leave(1)
            return
        terminal = self._channel.get_terminal_type() is not None
        self._booth = Booth(self._channel, terminal=terminal)
        self._booth.resize(*self._channel.get_terminal_size()[:2])
        stay = asyncio.create_task(self._stay(self._booth))
        house.stays.add(stay)
        stay.add_done_callback(house.stays.discard)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._booth is not None:
            self._booth.type(data)

    def eof_received(self) -> bool:
        if self._booth is not None:
            self._booth.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._booth is not None:
            self._booth.resize(width, height)

    def pause_writing(self) -> None:
        if self._booth is not None:
            self._booth.set_reading(False)

    def resume_writing(self) -> None:
        if self._booth is not None:
            self._booth.set_reading(True)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._booth is not None:
            self._booth.hang_up()

    async def _stay(self, booth: Booth) -> None:
        house, channel, status = self._house, self._channel, 1
        ticket = secrets.token_hex(16)
        house.strangers.add(ticket)
        house.tell(notes.Arrived(ticket, self._address, self._key))
        deadline = house.loop.call_later(_SIGN_IN_SECONDS, self._check_signed_in, ticket, booth)
        try:
            wishes = channel.get_environment_bytes()
            status = await booth.run(
                client_command(house.game, self._ssh.get_extra_info("username"), wishes),
                client_environment(ticket, channel.get_terminal_type() or "", wishes),
            )
        except OSError as error:
            log.error("a guest's client could not be started (%s).", error)
        except asyncio.CancelledError:
            with suppress(OSError):
                channel.write(_FAREWELL)
            raise
        finally:
            deadline.cancel()
            house.strangers.discard(ticket)
            house.tell(notes.Gone(ticket))
            self._leave(status)

    def _check_signed_in(self, ticket: str, booth: Booth) -> None:
        if ticket in self._house.strangers:
            booth.hang_up()

    def _leave(self, status: int) -> None:
        with suppress(OSError):
            self._channel.exit(status)
        self._house.loop.call_later(5, self._ssh.close)
