"""A client process for one guest, in a terminal that is joined to their connection."""

import asyncio
import fcntl
import os
import signal
import socket
import struct
import termios
from contextlib import suppress
from typing import Protocol

from nox_protocol.wire.launch import Launch
from nox_server.doors.ssh.client_command import EXIT_SECONDS, LARGEST
from nox_server.doors.ssh.forking import ForkedClient, ForkServer

_INTERRUPTS = (b"\x03", b"\x1c")
# Turns off key codes, the mouse, focus reports and marked pastes, and leaves the full screen.
_RESTORE_TERMINAL = (
    b"\x1b[<u\x1b[?1000l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?1004l\x1b[?2004l"
    b"\x1b[?1049l\x1b[?7h\x1b[?25h\x1b[0m"
)


class Channel(Protocol):
    """How bytes travel to and from a guest."""

    def write(self, data: bytes) -> None: ...
    def pause_reading(self) -> None: ...
    def resume_reading(self) -> None: ...
    def is_closing(self) -> bool: ...


class GuestProcess:
    """One guest's client process. The guest's input is ignored unless it is open."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._loop = asyncio.get_running_loop()
        self._near = self._far = -1
        self._process: ForkedClient | None = None
        self._done = asyncio.Event()
        self._untyped = b""
        self._terminal = self._input_ended = self._client_left = self._interrupted = False

    def open(self, *, terminal: bool) -> None:
        """The client gets a pseudo-terminal or, for a guest who asked for none, a socket."""
        ends = os.openpty() if terminal else [end.detach() for end in socket.socketpair()]
        self._terminal, (self._near, self._far) = terminal, ends
        os.set_blocking(self._near, False)
        self.set_reading(True)

    async def run(self, forks: ForkServer, launch: Launch) -> int:
        """The client's exit status. However this ends, the process is gone afterwards."""
        far, self._far = self._far, -1
        try:
            with os.fdopen(far, "rb", buffering=0):
                self._process = await forks.start(launch, far)
            await self._done.wait()
        finally:
            await self._stop()
        return int(await self._process.wait() != 0 and not self._interrupted)

    def close(self) -> None:
        if self._near >= 0:
            self._loop.remove_reader(self._near)
            self._loop.remove_writer(self._near)
            os.close(self._near)
        if self._far >= 0:
            os.close(self._far)
        self._near = self._far = -1

    def type(self, data: bytes) -> None:
        # It is not the client's controlling terminal, so the system sends no signal for Ctrl+C.
        if any(key in data for key in _INTERRUPTS) and self._in_line_mode():
            self.interrupt()
        elif self._near >= 0:
            self._untyped += data
            self._write()

    def end_input(self) -> None:
        self._input_ended = True
        self.type(b"")

    def resize(self, columns: int, lines: int) -> None:
        if self._terminal and self._near >= 0:
            size = struct.pack("4H", min(lines, LARGEST[1]), min(columns, LARGEST[0]), 0, 0)
            fcntl.ioctl(self._near, termios.TIOCSWINSZ, size)
            # It is not the client's controlling terminal, so the system sends no signal.
            self._signal(signal.SIGWINCH)

    def set_reading(self, reading: bool) -> None:
        if self._near >= 0 and reading:
            self._loop.add_reader(self._near, self._read)
        elif self._near >= 0:
            self._loop.remove_reader(self._near)

    def hang_up(self) -> None:
        self._done.set()

    def interrupt(self) -> None:
        self._interrupted = True
        self.hang_up()

    def _in_line_mode(self) -> bool:
        """Whether the terminal is in line mode, as it is before and after the full screen."""
        with suppress(termios.error, ValueError):
            return bool(termios.tcgetattr(self._near)[3] & termios.ICANON)
        return False

    def _read(self) -> None:
        try:
            data = os.read(self._near, 1 << 16)
            self._channel.write(data)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._client_left = not self._channel.is_closing()
            self.set_reading(False)
            self._done.set()

    def _write(self) -> None:
        try:
            self._untyped = self._untyped[os.write(self._near, self._untyped) :]
        except BlockingIOError:
            pass
        except OSError:
            self._untyped = b""
        if self._untyped:
            self._channel.pause_reading()
            self._loop.add_writer(self._near, self._write)
        elif self._loop.remove_writer(self._near):
            self._channel.resume_reading()
        if self._input_ended and not self._untyped and not self._terminal:
            with suppress(OSError), socket.socket(fileno=os.dup(self._near)) as near:
                near.shutdown(socket.SHUT_WR)

    async def _stop(self) -> None:
        if self._process is not None:
            # Asked first, so that it puts the guest's terminal back as it was.
            if not self._client_left:
                self._signal(signal.SIGTERM)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), EXIT_SECONDS)
            self._signal(signal.SIGKILL)
            await self._process.wait()
            self._read()
            if self._terminal and not self._in_line_mode():
                # It was killed before it could do so itself.
                with suppress(OSError):
                    self._channel.write(_RESTORE_TERMINAL)

    def _signal(self, number: int) -> None:
        if self._process is not None:
            self._process.send_signal(number)
