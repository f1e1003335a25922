"""Standard input, read by a thread and only when a line is wanted.

A read that waits on a Windows console would take a password too, and show it.
"""

import asyncio
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from nox_stdio import take_input

LONGEST_LINE = 4096


class Keyboard:
    def __init__(self) -> None:
        # Its own reader: one blocked in sys.stdin would hold a lock that Python needs to exit.
        self._input = take_input()
        self._descriptor = self._input.fileno()
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        self._wanted = threading.Semaphore(0)
        self.reading = False
        """A line has been asked for and not taken. Whoever asked may have given up."""
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=[loop], name="keyboard", daemon=True).start()

    def is_terminal(self) -> bool:
        return os.isatty(self._descriptor)

    async def line(self) -> bytes:
        """Empty at the end of the input. A longer line than `LONGEST_LINE` comes in parts."""
        if not self.reading:
            self.reading = True
            self._wanted.release()
        line = await self._lines.get()
        self.reading = False
        return line

    @contextmanager
    def without_echo(self) -> Iterator[None]:
        if sys.platform == "win32" or not self.is_terminal():
            yield
            return
        import termios

        usual, hidden = termios.tcgetattr(self._descriptor), termios.tcgetattr(self._descriptor)
        hidden[3] &= ~termios.ECHO
        termios.tcsetattr(self._descriptor, termios.TCSANOW, hidden)
        try:
            yield
        finally:
            with suppress(termios.error):
                termios.tcsetattr(self._descriptor, termios.TCSANOW, usual)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):
            while self._wanted.acquire():
                line = b""
                with suppress(OSError):
                    line = self._input.readline(LONGEST_LINE)
                loop.call_soon_threadsafe(self._lines.put_nowait, line)
