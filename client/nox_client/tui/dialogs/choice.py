"""Asks which of a few things to do."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from nox_client.tui.dialogs.dialog import Dialog, Value
from nox_client.tui.keys import key
from nox_client.tui.widgets.menu import Entry, Menu


class ChoiceDialog(Dialog[Value]):
    BINDINGS = [key("escape,q", "close", "cancel")]
    AUTO_FOCUS = "Menu"

    def __init__(
        self, heading: str, choices: Sequence[tuple[str, Value]], *, start: int = 0
    ) -> None:
        super().__init__()
        self.HEADING = heading
        self._choices, self._start = choices, start

    def body(self) -> ComposeResult:
        close = self.action_close
        menu = Menu([Entry(label, label, partial(close, value)) for label, value in self._choices])
        menu.highlighted = self._start
        yield menu
