"""What the screens of one table share."""

from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.dialogs.moves import MovesDialog
from nox_client.tui.dialogs.scores import ScoresDialog
from nox_client.tui.screens.chat_page import ChatPage
from nox_protocol.wire import requests
from nox_protocol.wire.events import View

_NAMED_WATCHERS = 2


class TablePage(ChatPage):
    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client)
        self.table = table

    @property
    def view(self) -> View:
        return self.table.view

    @property
    def audience(self) -> str:
        """For the end of the status line."""
        names = self.view.watchers
        if not names:
            return ""
        return f" · {', '.join(names) if len(names) <= _NAMED_WATCHERS else len(names)} watching"

    def action_scores(self) -> None:
        self.app.push_screen(ScoresDialog(self.table))

    def action_moves(self) -> None:
        self.app.push_screen(MovesDialog(self.table))

    def action_leave(self) -> None:
        self.client.send(requests.Leave())

    def interrupt(self) -> None:
        self.client.send(requests.Leave())
        self.app.exit()
