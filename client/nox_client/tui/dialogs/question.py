"""Asks for one line of text."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from nox_client.tui.art.cells import steady
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.keys import key
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.menu import Entry, Menu
from nox_protocol.wire.errors import RefusedError


class QuestionDialog(Dialog):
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
        choices: Sequence[tuple[str, Callable[[], object]]] = (),
        cancelled: Callable[[], object] | None = None,
        secret: bool = False,
    ) -> None:
        """`answered` may raise ValueError or RefusedError to have the question asked again."""
        super().__init__()
        self.HEADING = heading
        self._question = Static(Content(steady(question)))
        self._field = LineInput(suggestion, password=secret)
        self._answered = answered
        self._choices = choices
        self._cancelled = cancelled

    def body(self) -> ComposeResult:
        yield self._question
        yield self._field
        accept = Entry("accept", "OK", self._accept)
        others = [Entry(label, label, partial(self._choose, act)) for label, act in self._choices]
        yield Menu([accept, *others])

    def key_down(self) -> None:
        if self.focused is self._field:
            self.focus_next()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.app.call_later(self._accept)

    def action_cancel(self) -> None:
        self.action_close()
        if self._cancelled is not None:
            self._cancelled()

    def on_click(self, event: events.Click) -> None:
        # Unlike other dialogs: a stray click must not throw away what was typed, or quit.
        event.prevent_default()

    def _accept(self) -> None:
        try:
            if self.is_active:
                self._answered(self._field.value)
        except (ValueError, RefusedError) as error:
            self._question.update(Content(steady(str(error))))
            self._question.add_class("problem")
        else:
            self.action_close()

    def _choose(self, act: Callable[[], object]) -> None:
        self.action_close()
        act()
