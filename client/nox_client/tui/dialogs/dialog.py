"""The frame that every dialog shares."""

import asyncio
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from nox_client.language import Words, _
from nox_client.tui.drawing.cells import steady
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.drawing.phrases import plain
from nox_client.tui.keys import COLOURS_KEY, KeyHint
from nox_client.tui.widgets.keybar import KeyBar

Value = TypeVar("Value")


class Dialog(ModalScreen[None], Generic[Value], inherit_bindings=False):
    BINDINGS = [COLOURS_KEY]

    def __init__(self, heading: Words) -> None:
        super().__init__()
        self.heading = heading
        self._frame, self._key_bar = Vertical(), KeyBar()
        self.answer: asyncio.Future[Value | None] = asyncio.Future()
        """None if it was cancelled, or closed with its page."""

    def compose(self) -> ComposeResult:
        self._key_bar = KeyBar(self.key_hints())
        self._frame = Vertical(*self.body(), self._key_bar, id="frame")
        self.update()
        yield self._frame

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def key_hints(self) -> tuple[KeyHint, ...]:
        return (KeyHint("Esc", plain(_("cancel"), palette_of(self.app)), "close"),)

    def update(self) -> None:
        """The client has changed, and perhaps its language."""
        self._frame.border_title = Content(steady(plain(self.heading, palette_of(self.app))))
        self._key_bar.show(self.key_hints())

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def on_unmount(self) -> None:
        if not self.answer.done():
            self.answer.set_result(None)

    def action_close(self, value: Value | None = None) -> None:
        if self.is_active and not self.answer.done():
            self.dismiss()
            self.answer.set_result(value)
