"""Shown until the server has answered."""

from textual.app import ComposeResult

from nox_client.tui.keys import key
from nox_client.tui.screens.page import Page
from nox_client.tui.widgets.logo import Logo
from nox_client.tui.widgets.status import Status


class ConnectingScreen(Page):
    BINDINGS = [key("q", "app.quit", "quit")]

    def body(self) -> ComposeResult:
        yield Logo("Connecting…")

    def status(self) -> Status:
        return Status(self.whereabouts.strip())
