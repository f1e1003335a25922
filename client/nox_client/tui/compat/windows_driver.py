"""Textual's Windows driver, with the Unix one's care for odd input."""

import ctypes
import sys
import time
from ctypes import wintypes

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from nox_client.tui.compat.keyboard import WideInputCleaner
from nox_client.tui.compat.parsing import LARGEST, InputParser

assert sys.platform == "win32"

_KEY_EVENT, _SIZE_EVENT = 1, 4
# Enough for the cleaner to know a flood within one read.
_MOST_RECORDS = 8192
_POLL_MILLISECONDS = 100
_HOLDING_MILLISECONDS = 10


class ConsoleDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        # Textual has no other way to be given a reader.
        win32.EventMonitor = _Reader  # type: ignore[misc]
        super().start_application_mode()


class _Reader(win32.EventMonitor):
    """Textual's own dies of half an emoji or an absurd number, and then no key works."""

    def run(self) -> None:
        cleaner, parser = WideInputCleaner(), InputParser()
        console = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
        records, count = (win32.INPUT_RECORD * _MOST_RECORDS)(), wintypes.DWORD()
        while not self.exit_event.is_set():
            wait = _HOLDING_MILLISECONDS if cleaner.holding else _POLL_MILLISECONDS
            count.value = 0
            if win32.wait_for_handles([console], wait) and not win32.KERNEL32.ReadConsoleInputW(
                wintypes.HANDLE(console), records, _MOST_RECORDS, ctypes.byref(count)
            ):
                # The console has gone, and nothing is unsaved.
                self.loop.call_soon_threadsafe(self.app.call_later, self.app.exit)
                return
            units = "".join(map(self._take, records[: count.value]))
            for piece in cleaner.feed_units(units, time.monotonic()):
                for message in parser.messages(piece):
                    self.process_event(message)  # type: ignore[arg-type]

    def _take(self, record: win32.INPUT_RECORD) -> str:
        """What it types, if anything."""
        if record.EventType == _SIZE_EVENT:
            size = record.Event.WindowBufferSizeEvent.dwSize
            self.on_size_change(min(size.X, LARGEST[0]), min(size.Y, LARGEST[1]))
        elif record.EventType == _KEY_EVENT and (key := record.Event.KeyEvent).bKeyDown:
            # As Textual does, skip a modifier that comes with no key.
            skipped = key.dwControlKeyState and not key.wVirtualKeyCode
            return "" if skipped else str(key.uChar.UnicodeChar)
        return ""
