"""The frame that every dialog shares."""

from collections.abc import Iterable
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from nox_client.tui.drawing.canvas import Line
from nox_client.tui.drawing.palette import Palette, palette_of
from nox_client.tui.drawing.phrases import as_text
from nox_client.tui.keys import COLOURS_KEY, KeyHint, hints, key
from nox_client.tui.widgets.keybar import KeyBar

Value = TypeVar("Value")

_WIDEST = 78


class Dialog(ModalScreen[Value | None], inherit_bindings=False):
    """Its value is None if it was cancelled."""

    HEADING = ""
    BINDINGS = [COLOURS_KEY]

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.body(), KeyBar(self.key_hints()), id="frame")
        frame.border_title = self.HEADING
        yield frame

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def key_hints(self) -> tuple[KeyHint, ...]:
        return hints(self.BINDINGS, bool)

    def update(self) -> None:
        """The client has changed."""

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def action_close(self, value: Value | None = None) -> None:
        if self.is_active:
            self.dismiss(value)


class Sheet(Dialog[None]):
    """A dialog that is only read. It scrolls if it must."""

    BINDINGS = [key("escape,q,enter", "close", "close")]
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self) -> None:
        super().__init__()
        self._text = Static()

    @property
    def room(self) -> int:
        """How many cells a line can take without wrapping."""
        return min(self.app.size.width, _WIDEST) - 5

    def on_resize(self) -> None:
        self.update()

    def lines(self, palette: Palette) -> Iterable[Line]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        self.update()
        yield VerticalScroll(self._text)

    def update(self) -> None:
        lines = self.lines(palette_of(self.app))
        text = Text("\n").join(map(as_text, lines))
        if text != self._text.content:
            self._text.update(text)
