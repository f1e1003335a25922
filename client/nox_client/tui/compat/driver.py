"""Textual's Unix driver, mended for terminals that send odd bytes or disappear."""

import os
import select
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from textual import events
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Size

from nox_client.tui.compat.keyboard import InputCleaner
from nox_client.tui.compat.parsing import LARGEST, InputParser
from nox_client.tui.drawing.cells import without_padding

assert sys.platform != "win32"

# Save the window's title, and ask the terminal not to reorder right-to-left text.
_ENTER = "\x1b[22;2t\x1b[8l"
_LEAVE = "\x1b[8h\x1b]2;\x1b\\\x1b[23;2t"
# Draw a symbol and ask where the cursor is, to learn whether it took one cell or two.
_MEASURE = "\x1b[2;1H●\x1b[6n\x1b[2K"
_POLL_SECONDS = 0.1
_HOLDING_SECONDS = 0.01
_EXIT_SECONDS = 1.2


class TerminalDriver(LinuxDriver):
    ascii = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Textual draws on standard error, which people redirect.
        self._file = sys.__stdout__
        self._encoding = self._file.encoding if self._file else "utf-8"
        self._drawing = False
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            signal.signal(number, lambda *_: self._exit_soon())

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._drawing = self._key_thread is not None and self._key_thread.is_alive()
        if self._drawing:
            self.write(_ENTER + _MEASURE * (not self.ascii))
            # Textual's own handler can interrupt itself, and then reports the older size last.
            self._loop.add_signal_handler(signal.SIGWINCH, self._report_size)
            self._report_size()

    def stop_application_mode(self) -> None:
        if self._drawing:
            self.write(_LEAVE)
        self._drawing = False
        super().stop_application_mode()

    def write(self, data: str) -> None:
        # Textual turns the keyboard protocol off although it never turned it on.
        if data != "\x1b[<u":
            super().write(without_padding(data))

    def run_input_thread(self) -> None:
        cleaner, parser = InputCleaner(self._encoding), InputParser()
        while not self.exit_event.is_set():
            wait = _HOLDING_SECONDS if cleaner.holding else _POLL_SECONDS
            if not select.select([self.fileno], [], [], wait)[0]:
                pieces = cleaner.release(time.monotonic())
            elif data := self._read():
                pieces = cleaner.feed(data, time.monotonic())
            else:
                self._terminal_vanished()
                return
            for piece in pieces:
                for message in parser.messages(piece):
                    self.process_message(message)

    def _report_size(self) -> None:
        size = Size(*self._get_terminal_size())
        self.process_message(events.Resize(size, size))

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""

    def _get_terminal_size(self) -> tuple[int, int]:
        # Textual prefers COLUMNS and LINES, which do not follow a resize.
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self.fileno)
            return min(columns or 80, LARGEST[0]), min(lines or 24, LARGEST[1])
        return 80, 24

    def _sigcont_application(self, *_: object) -> None:
        # After a plain SIGSTOP nothing was undone, and starting again would lose the old modes.
        if not self._drawing:
            super()._sigcont_application()

    def _terminal_vanished(self) -> None:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for descriptor in (1, 2):
            os.dup2(nowhere, descriptor)
        self._exit_soon()

    def _exit_soon(self) -> None:
        # A write to a dead terminal can block the orderly way out. Nothing is unsaved.
        deadline = threading.Timer(_EXIT_SECONDS, os._exit, [1])
        deadline.daemon = True
        deadline.start()
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._app.call_later, self._app.exit)
