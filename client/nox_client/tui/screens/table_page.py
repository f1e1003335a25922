"""What the screens of one table share."""

from nox_client.session.client import Model
from nox_client.tui.dialogs.scores import ScoresDialog
from nox_client.tui.screens.chat_page import ChatPage
from nox_protocol.wire import requests
from nox_protocol.wire.events import View

_NAMED_WATCHERS = 2


class TablePage(ChatPage):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        assert model.view is not None
        self._latest = model.view

    @property
    def view(self) -> View:
        # A screen outlives its table by a moment, while the next one is being mounted.
        self._latest = self.model.view or self._latest
        return self._latest

    @property
    def audience(self) -> str:
        """For the end of the status line."""
        names = self.view.watchers
        if not names:
            return ""
        return f" · {', '.join(names) if len(names) <= _NAMED_WATCHERS else len(names)} watching"

    def action_scores(self) -> None:
        self.app.push_screen(ScoresDialog(lambda: self.view))

    def action_leave(self) -> None:
        self.send(requests.Leave())

    def interrupt(self) -> None:
        self.model.send(requests.Leave())
        self.app.exit()
