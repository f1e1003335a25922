"""The tables on the server, kept up to date."""

from functools import partial
from heapq import nsmallest

from textual.app import ComposeResult
from textual.containers import Center

from nox_client import narration
from nox_client.model import Model
from nox_client.tui.keys import key
from nox_client.tui.screens.page import HELP_KEY, Page
from nox_client.tui.widgets.logo import Logo
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import requests
from nox_protocol.wire.events import Listing

_MOST_ROWS = 100


class LobbyScreen(Page):
    BINDINGS = [
        key("o", "open_table", "open a table"),
        key("n", "rename", "name"),
        key("d", "app.daylight", "day or night"),
        HELP_KEY,
        key("q", "app.quit", "quit"),
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._logo = Logo("Collect all three colours. Spoil everyone else's.")
        self._menu = Menu()
        self._menu.border_title = "Tables"

    def body(self) -> ComposeResult:
        yield self._logo
        yield Center(self._menu, classes="fill")

    def status(self) -> Status:
        return Status(
            "Lobby" if self.nox.visit.guest else f"Lobby at {self.nox.place}",
            f"You are {self.model.name}",
        )

    def advice(self) -> Advice:
        usage, code = (
            ("Enter takes the highlighted line; ↑ and ↓ choose another.",),
            self.model.seat_code,
        )
        spare_key = f"Note your secret seat code, {code}: it gets you back in from any machine."
        return Advice(usage, (spare_key,) if code else (), first_tone="muted")

    def update_body(self) -> None:
        listings = nsmallest(_MOST_ROWS, (self.model.listings or {}).values(), key=self._rank)
        self._menu.show(
            [
                Entry("play now", f"Play now: {self.model.plan}", self._play_now),
                Entry("a gap", ""),
                *map(self._entry, listings),
                *([] if listings else [Entry("no tables", "No tables yet.")]),
            ]
        )

    def action_open_table(self) -> None:
        self.send(requests.Create("standard", MAX_SEATS))

    def action_rename(self) -> None:
        self.nox.gate.ask_new_name(self.model.name)

    def _play_now(self) -> None:
        self.send(self.model.play_now())

    def _rank(self, listing: Listing) -> tuple[bool, bool, bool, str]:
        mine = self.model.name in listing.players
        return not mine, listing.idle, listing.phase != "waiting", listing.table

    def _entry(self, listing: Listing) -> Entry:
        state = narration.tell_listing(listing)
        label = f"{listing.table}  {listing.variant:8}  {state:12}  {', '.join(listing.players)}"
        return Entry(listing.table, label, partial(self.send, requests.Join(listing.table)))
