"""Shown until the server has answered."""

from textual.app import ComposeResult

from nox_client.session.client import Model
from nox_client.tui.keys import key
from nox_client.tui.screens.page import Page
from nox_client.tui.widgets.logo import Logo
from nox_client.tui.widgets.status import Status


class ConnectingScreen(Page):
    BINDINGS = [key("q", "app.quit", "quit")]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._logo = Logo("Connecting…")

    def body(self) -> ComposeResult:
        yield self._logo

    def status(self) -> Status:
        return Status(self.nox.gate.whereabouts.strip())
