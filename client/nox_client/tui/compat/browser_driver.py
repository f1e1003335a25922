"""A driver for the web door. It needs only pipes, so it also works on a Windows host."""

import os
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Annotated, BinaryIO

import msgspec
from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from nox_client import browser
from nox_client.tui.compat.keyboard import InputCleaner
from nox_client.tui.compat.parsing import InputParser
from nox_stdio import take_input

# The full screen, no cursor, no wrapping, the mouse while a button is down, and marked pastes.
_MODES = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?2004h"
_Columns = Annotated[int, msgspec.Meta(ge=1, le=400)]
_Lines = Annotated[int, msgspec.Meta(ge=1, le=150)]


class FromPage(msgspec.Struct, frozen=True):
    keys: str = ""
    size: tuple[_Columns, _Lines] | None = None
    repaint: bool = False
    action: str | None = None
    text: str | None = None
    """All that is in the field."""
    enter: bool = False


@dataclass
class PageSpoke(Message):
    said: FromPage


class BrowserDriver(Driver):
    def write(self, data: str) -> None:
        if data:
            browser.tell({"screen": data})

    def start_application_mode(self) -> None:
        self.write(_MODES)
        self._resize(Size(*shutil.get_terminal_size()))
        threading.Thread(target=self._listen, args=[take_input()], name="page", daemon=True).start()

    def disable_input(self) -> None:
        """The process ends with the app."""

    def stop_application_mode(self) -> None:
        """The page has nothing to put back."""

    def _listen(self, page: BinaryIO) -> None:
        cleaner, parser = InputCleaner(), InputParser()
        with suppress(RuntimeError):
            for line in page:
                with suppress(msgspec.MsgspecError, UnicodeError, RecursionError):
                    self._take(msgspec.json.decode(line, type=FromPage), cleaner, parser)
            # The door has gone, and nothing is unsaved.
            os._exit(0)

    def _take(self, said: FromPage, cleaner: InputCleaner, parser: InputParser) -> None:
        if said.repaint:
            # The page may have been reloaded.
            self.write(_MODES)
        if said.size is not None:
            self._resize(Size(*said.size))
        elif not said.keys:
            self.process_message(PageSpoke(said))
        # A message is whole, so an Esc at its end is the key.
        for piece in cleaner.feed(said.keys.encode(), time.monotonic()) + cleaner.release(inf):
            for message in parser.messages(piece):
                if not isinstance(message, events.Resize):
                    self.process_message(message)

    def _resize(self, size: Size) -> None:
        self.process_message(events.Resize(size, size))
