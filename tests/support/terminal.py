"""A program in a real pseudo-terminal, with its screen read by a terminal emulator."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

from tests.support.peer import PATIENCE

ENTER, ESCAPE, UP, DOWN, RIGHT, LEFT = "\r", "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
# Popen's preexec_fn is not safe beside threads, so a new interpreter takes the terminal.
_TAKE_TERMINAL = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    "os.execvp(sys.argv[1], sys.argv[1:])"
)

# Synchronised output: a program that hears of it sets this mode for as long as it paints.
_ASKS_FOR_FRAMES, _HAS_FRAMES, _IN_A_FRAME = b"\x1b[?2026$p", b"\x1b[?2026;2$y", 2026 << 5
# The program may have been stopped or killed in the middle of one.
_SILENT_FRAME_SECONDS = 2


class _Screen(pyte.Screen):
    """Ignores surplus parameters as real terminals do, where pyte raises.

    A door that is killed mid-paint leaves half a sequence, and ssh's last words end it: the C of
    "Connection closed", or the c of "client_loop".
    """

    def cursor_forward(self, count=None, *_surplus, private=False):
        if not private:
            super().cursor_forward(count)

    def report_device_attributes(self, mode=0, *_surplus, private=False):
        super().report_device_attributes(mode, private=private)


class Terminal:
    def __init__(self, command, environment, size=(80, 24), controlling=True, frames=False):
        self.screen = _Screen(*size)
        self.output, self._heard = b"", 0
        self._frames, self._last_output = frames, 0
        self.screen.write_process_input = lambda reply: os.write(self._master, reply.encode())
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = os.openpty()
        self.resize(*size)
        self.modes_at_start = self.modes()
        prefix = [sys.executable, "-S", "-c", _TAKE_TERMINAL] if controlling else []
        self.process = subprocess.Popen(
            [*prefix, *map(str, command)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            start_new_session=True,
        )
        os.close(slave)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        columns = range(self.screen.columns)
        return "\n".join("".join(row[x].data for x in columns).rstrip() for row in rows)

    @property
    def half_painted(self):
        silence = time.monotonic() - self._last_output
        return _IN_A_FRAME in self.screen.mode and silence < _SILENT_FRAME_SECONDS

    def modes(self):
        return termios.tcgetattr(self._master)

    def type(self, keys):
        data = keys if isinstance(keys, bytes) else keys.encode()
        while data:
            data = data[os.write(self._master, data[:1024]) :]
            self.read(0)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def read(self, seconds):
        """Take in what arrives within `seconds`. Returns whether anything did."""
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            return False
        self.take(data)
        return bool(data)

    def take(self, data):
        if self._frames and _ASKS_FOR_FRAMES in self.output[1 - len(_ASKS_FOR_FRAMES) :] + data:
            os.write(self._master, _HAS_FRAMES)
        self.output += data
        self._last_output = time.monotonic()
        self._stream.feed(data)

    def wait_until(self, holds):
        return wait_for_any([self], holds)

    def wait_for(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text))

    def hear(self, pattern):
        """The next match in the output, for a program that writes line by line."""
        search = re.compile(pattern).search
        match = self.wait_until(lambda: search(self.output.decode(errors="ignore"), self._heard))
        self._heard = match.end()
        return match

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def vanish(self):
        os.close(self._master)
        self._master = None

    def close(self):
        self.process.kill()
        self.process.wait()
        if self._master is not None:
            self.vanish()

    def fileno(self):
        return self._master


def wait_for_any(terminals, holds):
    deadline = time.monotonic() + PATIENCE
    while True:
        # A repaint comes in pieces; judge the screen only once they are all in.
        while any([terminal.read(0.005) for terminal in terminals]):  # noqa: C419
            pass
        if not any(terminal.half_painted for terminal in terminals) and (result := holds()):
            return result
        assert time.monotonic() < deadline, "\n\n".join(terminal.text for terminal in terminals)
        select.select(terminals, [], [], 0.05)


def play_by_keys(*terminals):
    """Play every seat's turns until all of them show the final scores, and return those."""

    def state(terminal):
        text = terminal.text
        if "Final scores" in text:
            return "done"
        if "End of round" in text.partition("\n")[0]:
            return "summary"
        return "turn" if "YOUR TURN" in text and "Pick a card" in text else None

    def due():
        states = {terminal: state(terminal) for terminal in terminals}
        waiting = [(t, what) for t, what in states.items() if what in ("summary", "turn")]
        return waiting[0] if waiting else set(states.values()) == {"done"}

    while (step := wait_for_any(terminals, due)) is not True:
        terminal, what = step
        top_line = terminal.text.partition("\n")[0][:50]
        terminal.type(" " if what == "summary" else f"1{ENTER}")
        wait_for_any(terminals, lambda t=terminal, top=top_line: not t.text.startswith(top))
    return [final_scores(terminal) for terminal in terminals]


def final_scores(terminal):
    terminal.wait_for("r rematch")
    rows = re.findall(r"[│|] \S (\S.*?) +[━─=-]+ +(\d+) [│|]", terminal.text)
    return {name: int(total) for name, total in rows}


def start_against_a_bot(terminal, bots=1):
    steps = [("Play now", ENTER), ("waiting room", "b" * bots), (f"{bots + 1} of 6", ENTER)]
    for shown, keys in steps:
        terminal.wait_for(shown)
        terminal.type(keys)
    terminal.wait_for("Pick a card")
    return terminal


def at_rest(terminal):
    """A bot's card may still be flying when the turn comes. Any key ends that."""
    terminal.type("1")
    terminal.wait_until(lambda: "Pick a card" not in terminal.text)
    terminal.type(ESCAPE)
    terminal.wait_for("Pick a card")
    return terminal
