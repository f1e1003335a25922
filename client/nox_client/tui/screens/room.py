"""What the screens of one table share."""

from nox_client.model import Model
from nox_client.tui.dialogs.scores import ScoresDialog
from nox_client.tui.screens.page import Page
from nox_protocol.wire import requests
from nox_protocol.wire.events import View


class Room(Page):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        assert model.view is not None
        self._latest = model.view

    @property
    def view(self) -> View:
        # A screen outlives its table by a moment, while the next one is being mounted.
        self._latest = self.model.view or self._latest
        return self._latest

    def action_scores(self) -> None:
        self.app.push_screen(ScoresDialog(lambda: self.view))

    def action_leave(self) -> None:
        self.send(requests.Leave())

    def interrupt(self) -> None:
        self.model.send(requests.Leave())
        self.app.exit()
