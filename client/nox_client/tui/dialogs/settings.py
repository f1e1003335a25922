"""The colours, motion and the bell, and the seat code for whoever asks."""

from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.message import Message

from nox_client.browser import worded
from nox_client.session.client import Client
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.keys import key
from nox_client.tui.widgets.menu import Entry, Menu

# Each preference, with its label and the words for False and True.
_SWITCHES = {
    "light": ("Colours", "dark", "light"),
    "motion": ("Motion", "off", "on"),
    "bell": ("Bell", "off", "on"),
}


@dataclass
class PreferenceSwitched(Message):
    name: str


class SettingsDialog(Dialog[None]):
    HEADING = "Settings"
    BINDINGS = [key("escape,q,comma", "close", "close"), key("k", "seat_code")]
    AUTO_FOCUS = "Menu"

    def __init__(self, client: Client, *, show_code: bool = False) -> None:
        super().__init__()
        self._client, self._menu, self._show_code = client, Menu(), show_code

    def body(self) -> ComposeResult:
        self.update()
        yield self._menu

    def update(self) -> None:
        entries = []
        for name, (label, *words) in _SWITCHES.items():
            switch = partial(self._switch, name)
            entries.append(
                Entry(name, f"{label:11}{words[getattr(self._client.preferences, name)]}", switch)
            )
        if self._client.login.mode == "server" and self._client.name:
            code = self._client.seat_code or "ask whoever runs the server"
            shown = code if self._show_code else worded("show it (k)", "show it")
            entries.append(Entry("code", f"Seat code  {shown}", self.action_seat_code))
            entries.append(Entry("use", "It gets you back in from anywhere."))
        self._menu.show(entries)

    def _switch(self, name: str) -> None:
        self.post_message(PreferenceSwitched(name))

    def action_seat_code(self) -> None:
        self._show_code = not self._show_code
        self.update()
