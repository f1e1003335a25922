"""Asks for one line of text, perhaps with other ways to answer."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nox_client.errors import text_of
from nox_client.language import Words
from nox_client.session.questions import Question, Value
from nox_client.sheets.sheet import Sheet, choice
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.drawing.cells import steady
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.drawing.phrases import plain
from nox_client.tui.keys import key
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.menu import Menu
from nox_protocol.wire.errors import RefusedError


class QuestionDialog(Dialog[Value], inherit_bindings=False):
    BINDINGS = [
        key("escape", "close"),
        key("f3", "app.language"),
        key("tab", "app.focus_next"),
        key("shift+tab", "app.focus_previous"),
    ]
    AUTO_FOCUS = "Input, Menu"

    def __init__(self, question: Question[Value], languages: Callable[[], Words] = str) -> None:
        """`languages` names the others, if this may be the first thing that somebody sees."""
        super().__init__(question.heading)
        self._ways = ((question.accept, question.read), *question.buttons)
        self._said, self._languages = question.text, languages
        self._text, self._menu = Static(), Menu(lambda action: self._accept(int(action.argument)))
        self._field = LineInput(question.suggestion, password=question.secret)
        self._has_field = question.has_field

    def body(self) -> ComposeResult:
        yield from (self._text, *[self._field] * self._has_field, self._menu)

    def update(self) -> None:
        rows = [choice(label, "answer", str(n)) for n, (label, _read) in enumerate(self._ways)]
        self._menu.show(Sheet("", rows))
        names = self._languages()
        words = (self._said, "\n\nF3  ", names) if names else self._said
        text = plain(words, palette_of(self.app))
        self._text.update(Content("\n".join(map(steady, text.split("\n")))))
        super().update()

    def on_screen_resume(self) -> None:
        self.update()

    def key_down(self) -> None:
        if self.focused is self._field:
            self.focus_next()

    def on_input_submitted(self) -> None:
        self.app.call_later(self._accept, 0)

    def on_click(self, event: events.Click) -> None:
        # Unlike other dialogs: a stray click must not throw away what was typed, or quit.
        event.prevent_default()

    def _accept(self, way: int) -> None:
        try:
            self.action_close(self._ways[way][1](self._field.value))
        except RefusedError as error:
            self._said = text_of(error)
            self._text.add_class("problem")
            self.update()
