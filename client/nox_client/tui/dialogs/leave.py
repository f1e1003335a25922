"""Asks before a running game is left."""

from collections.abc import Callable

from textual.app import ComposeResult

from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.keys import key
from nox_client.tui.widgets.menu import Entry, Menu


class LeaveDialog(Dialog):
    HEADING = "Leave this game?"
    BINDINGS = [key("escape,q", "close", "keep playing")]
    AUTO_FOCUS = "Menu"

    def __init__(self, leave: Callable[[], None]) -> None:
        super().__init__()
        self._leave = leave

    def body(self) -> ComposeResult:
        yield Menu(
            [
                Entry("stay", "Keep playing", self.action_close),
                Entry("quit", "Quit Nox; your seat is kept until you run it again", self.app.exit),
                Entry("leave", "Go to the lobby; a bot plays until you rejoin", self._go),
            ]
        )

    def _go(self) -> None:
        self.action_close()
        self._leave()
