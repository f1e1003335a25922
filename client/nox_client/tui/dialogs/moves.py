"""Every move of the game so far."""

from textual.app import ComposeResult

from nox_client.session.table import Table
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.keys import key, scroll_keys
from nox_client.tui.widgets.log import Log, LogScene


class MovesDialog(Dialog[None]):
    BINDINGS = [*scroll_keys("look_back", labelled=True), key("escape,q,enter,m", "close", "close")]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table, self._moves = table, Log()

    def body(self) -> ComposeResult:
        self.update()
        yield self._moves

    def update(self) -> None:
        self._moves.show_lines(LogScene("Moves", self._table.log, "No moves yet.", prose=True))

    def action_look_back(self, lines: int) -> None:
        self._moves.scroll_back(lines)
