"""Asks for one line of text, perhaps with other ways to answer."""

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
        key("tab", "app.focus_next"),
        key("shift+tab", "app.focus_previous"),
    ]
    AUTO_FOCUS = "Input, Menu"

    def __init__(self, question: Question[Value]) -> None:
        super().__init__(question.heading)
        self._ways = ((question.accept, question.read), *question.buttons)
        self._text = Static(self._content(question.text))
        self._field = LineInput(question.suggestion, password=question.secret)
        self._has_field = question.has_field

    def body(self) -> ComposeResult:
        menu = Menu(lambda action: self._accept(int(action.argument)))
        rows = [choice(label, "answer", str(n)) for n, (label, _read) in enumerate(self._ways)]
        menu.show(Sheet("", rows))
        yield from (self._text, *[self._field] * self._has_field, menu)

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
            self._text.update(self._content(text_of(error)))
            self._text.add_class("problem")

    def _content(self, words: Words) -> Content:
        return Content(steady(plain(words, palette_of(self.app))))
