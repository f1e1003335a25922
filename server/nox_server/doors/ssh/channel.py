"""One SSH session. It can ask for a terminal and a shell, and the shell is the game."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import cache
from zoneinfo import available_timezones

import asyncssh

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.launch import Launch
from nox_protocol.wire.text import clean_name
from nox_server.doors.folders import guest_folder
from nox_server.doors.guests import Guests
from nox_server.doors.ssh.client_command import client_arguments, client_environment
from nox_server.doors.ssh.forking import ForkServer
from nox_server.doors.ssh.guest_process import GuestProcess

log = logging.getLogger(__name__)

# Three of these without an answer, and the guest is taken to be gone.
_PING_SECONDS = 5
_BASIC_TERMINALS = ("xterm", "screen", "tmux", "linux", "ansi", "vt100", "vt220", "rxvt")
_STOPPED = b"The Nox server has stopped. Your seat is kept: connect again when it is back.\r\n"
_LOCALE = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG")
# With no slash, because the C library takes a locale for a path.
_LOCALE_NAMES = re.compile(rb"[A-Za-z][\w.@:-]{0,99}")
_zones = cache(available_timezones)


class GuestChannel(asyncssh.SSHServerSession[bytes]):
    """A guest's SSH session, joined to the client process that is started for it."""

    def __init__(
        self, guests: Guests, forks: ForkServer, key: str | None, ssh: asyncssh.SSHServerConnection
    ) -> None:
        self.visit: asyncio.Task[None] | None = None
        self._guests, self._forks = guests, forks
        self._key = key
        self._ssh = ssh
        self._address: str = ssh.get_extra_info("peername")[0]

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._client = GuestProcess(chan)

    def pty_requested(self, term_type: str, term_size: object, term_modes: object) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Accepted only in order to say why not.
        return True

    def session_started(self) -> None:
        guests, channel = self._guests, self._channel
        if not guests.admits(self._address, self._ssh.get_extra_info("sockname")[0]):
            self._refuse(guests.turn_away(self._address))
        elif channel.get_command() is not None:
            self._refuse("This door gives the game Nox and runs no commands. Connect without one.")
        elif len(guests.visits) >= guests.capacity:
            self._refuse(f"All {guests.capacity} places at this door are taken. Try again later.")
        else:
            # No earlier: PuTTY answers nothing while it waits for Return to begin the session.
            self._ssh.set_keepalive(_PING_SECONDS, count_max=2)
            self._client.open(terminal=channel.get_terminal_type() is not None)
            self._client.resize(*channel.get_terminal_size()[:2])
            self.visit = guests.begin_visit(self._run_client())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._client.type(data)

    def eof_received(self) -> bool:
        self._client.end_input()
        return True

    def signal_received(self, signal: str) -> None:
        if signal in ("INT", "TERM", "HUP", "QUIT", "KILL"):
            self._client.interrupt()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._client.resize(width, height)

    def pause_writing(self) -> None:
        self._client.set_reading(False)

    def resume_writing(self) -> None:
        self._client.set_reading(True)

    def connection_lost(self, exc: Exception | None) -> None:
        self._client.hang_up()

    async def _run_client(self) -> None:
        guests, channel, status = self._guests, self._channel, 1
        try:
            choices = self._client_choices()
            with (
                guests.place(self._address, self._key, self._client.hang_up) as ticket,
                guest_folder(guests.data) as home,
            ):
                arguments = client_arguments(guests.game, self._name())
                launch = Launch(arguments, client_environment(ticket, home, **choices), home)
                status = await self._client.run(self._forks, launch)
        except OSError as error:
            log.error("a guest's client could not be started (%s).", error)
            self._say("The game could not be started for you; the server's log says why.")
        except asyncio.CancelledError:
            with suppress(OSError):
                channel.write(_STOPPED)
            raise
        finally:
            self._client.close()
            self._exit(status)

    def _client_choices(self) -> dict[str, str]:
        """The client's environment, chosen to suit the guest's terminal."""
        sent, term = self._channel.get_environment_bytes(), self._channel.get_terminal_type()
        drawing = "xterm" if term in _BASIC_TERMINALS else "xterm-256color"
        choices = {"TERM": "dumb" if term in (None, "", "dumb") else drawing}
        if sent.get(b"NO_COLOR"):
            choices["NO_COLOR"] = "1"
        if (zone := sent.get(b"TZ", b"").decode(errors="replace")) and zone in _zones():
            choices["TZ"] = zone
        if self._key is None:
            choices["NOX_KEYLESS"] = "1"
        for name in _LOCALE:
            if _LOCALE_NAMES.fullmatch(value := sent.get(name.encode(), b"")):
                choices[name] = value.decode()
        return choices

    def _name(self) -> str:
        try:
            return clean_name(self._ssh.get_extra_info("username"))
        except RefusedError as error:
            self._say(f"{error} Trying the name Guest instead.")
            return "Guest"

    def _say(self, sentence: str) -> None:
        with suppress(OSError):
            self._channel.write_stderr(f"{sentence}\r\n".encode())

    def _refuse(self, reason: str) -> None:
        self._say(reason)
        self._exit(1)

    def _exit(self, status: int) -> None:
        with suppress(OSError):
            self._channel.exit(status)
        asyncio.get_running_loop().call_later(5, self._ssh.close)
