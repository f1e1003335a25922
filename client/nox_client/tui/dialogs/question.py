"""Asks for one line of text, perhaps with other things to choose instead."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nox_client.tui.dialogs.choice import ChoiceDialog, Choices
from nox_client.tui.drawing.cells import steady
from nox_client.tui.keys import key
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.menu import Entry, Menu
from nox_protocol.wire.errors import RefusedError


class QuestionDialog(ChoiceDialog, inherit_bindings=False):
    BINDINGS = [
        key("escape", "cancel", "cancel"),
        key("tab", "app.focus_next"),
        key("shift+tab", "app.focus_previous"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        heading: str,
        question: str,
        answered: Callable[[str], None],
        *,
        suggestion: str = "",
        choices: Choices = (),
        cancelled: Callable[[], object] = lambda: None,
        secret: bool = False,
    ) -> None:
        """`answered` may raise ValueError or RefusedError to have the question asked again."""
        super().__init__(heading, choices)
        self._question = Static(Content(steady(question)))
        self._field = LineInput(suggestion, password=secret)
        self._answered = answered
        self._cancelled = cancelled

    @property
    def answer(self) -> str:
        return self._field.value

    def body(self) -> ComposeResult:
        yield self._question
        yield self._field
        yield Menu([Entry("accept", "OK", self._accept), *self._entries()])

    def key_down(self) -> None:
        if self.focused is self._field:
            self.focus_next()

    def on_input_submitted(self) -> None:
        self.app.call_later(self._accept)

    def on_click(self, event: events.Click) -> None:
        # Unlike other dialogs: a stray click must not throw away what was typed, or quit.
        event.prevent_default()

    def action_cancel(self) -> None:
        self._choose(self._cancelled)

    def _accept(self) -> None:
        try:
            if self.is_active:
                self._answered(self.answer)
        except (ValueError, RefusedError) as error:
            self._question.update(Content(steady(str(error))))
            self._question.add_class("problem")
        else:
            self.action_close()
