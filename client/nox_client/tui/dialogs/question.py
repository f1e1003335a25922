"""Asks for one line of text, perhaps with other things to choose instead."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nox_client import browser
from nox_client.backends.backend import Login
from nox_client.session.prompts import Prompt
from nox_client.tui.dialogs.dialog import Dialog, Value
from nox_client.tui.drawing.cells import steady
from nox_client.tui.keys import key
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.menu import Entry, Menu
from nox_protocol.wire.errors import RefusedError


class QuestionDialog(Dialog[Value], inherit_bindings=False):
    BINDINGS = [
        key("escape", "close", "cancel"),
        key("tab", "app.focus_next"),
        key("shift+tab", "app.focus_previous"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        heading: str,
        question: str,
        field: LineInput,
        ways: Mapping[str, Callable[[str], Value]],
    ) -> None:
        """Each way reads the text, or raises RefusedError to ask again. Enter takes the first."""
        super().__init__()
        self.HEADING = heading
        self._question = Static(Content(steady(question)))
        self._field = field
        self._ways = ways

    def body(self) -> ComposeResult:
        yield self._question
        yield self._field
        # A page's own field has a button for the first.
        ways = list(self._ways)[browser.is_there() :]
        yield Menu([Entry(way, way, partial(self._accept, way)) for way in ways])

    def key_down(self) -> None:
        if self.focused is self._field:
            self.focus_next()

    def on_input_submitted(self) -> None:
        self.app.call_later(self._accept, next(iter(self._ways)))

    def on_click(self, event: events.Click) -> None:
        # Unlike other dialogs: a stray click must not throw away what was typed, or quit.
        event.prevent_default()

    def _accept(self, way: str) -> None:
        try:
            self.action_close(self._ways[way](self._field.value))
        except RefusedError as error:
            self._question.update(Content(steady(str(error))))
            self._question.add_class("problem")


def login_dialog(prompt: Prompt) -> QuestionDialog[Login]:
    known = {
        f"I am {name}": partial(lambda name, _: prompt.read(name), name)
        for name in prompt.known_names
    }
    heading = "Password" if prompt.secret else "Who is playing?"
    field = LineInput(prompt.suggestion, password=prompt.secret)
    return QuestionDialog(heading, prompt.question, field, {"OK": prompt.read, **known})
