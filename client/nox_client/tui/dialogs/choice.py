"""Asks which of a few things to do."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.keys import key
from nox_client.tui.widgets.menu import Entry, Menu

Choices = Sequence[tuple[str, Callable[[], object]]]


class ChoiceDialog(Dialog):
    BINDINGS = [key("escape,q", "close", "cancel")]
    AUTO_FOCUS = "Menu"

    def __init__(self, heading: str, choices: Choices) -> None:
        super().__init__()
        self.HEADING = heading
        self._choices = choices

    def body(self) -> ComposeResult:
        yield Menu(self._entries())

    def _entries(self) -> list[Entry]:
        return [Entry(label, label, partial(self._choose, act)) for label, act in self._choices]

    def _choose(self, act: Callable[[], object]) -> None:
        if self.is_active:
            self.action_close()
            act()
