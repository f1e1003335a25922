"""The tables on the server, kept up to date."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center

from nox_client.keyboard_layouts import as_american
from nox_client.session.client import Client
from nox_client.session.listings import has_room
from nox_client.tui.dialogs.question import QuestionDialog, login_dialog
from nox_client.tui.intent import Settling
from nox_client.tui.keys import key
from nox_client.tui.screens.chat_page import CHAT_KEYS, ChatPage
from nox_client.tui.screens.history import HistoryScreen
from nox_client.tui.screens.ladder import LadderScreen
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import labels
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import requests
from nox_protocol.wire.events import Listing
from nox_protocol.wire.message import Request

_MOST_ROWS = 100


class LobbyScreen(ChatPage):
    BINDINGS = [
        key("o", "open_table", "open table"),
        key("j", "type_code", "code"),
        key("g", "history", "games"),
        key("l", "ladder", "ladder"),
        *CHAT_KEYS,
        key("n", "rename", "name"),
        key("k", "settings(True)"),
        HELP_KEY,
        key("q", "app.quit", "quit"),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._menu = Menu(title="Tables")
        self._could_join = False
        self._chance_missed: Settling | None = None
        """Since "Play now" stopped meaning "join"."""
        self._newcomer = client.profile.preferences().newcomer

    def body(self) -> ComposeResult:
        yield Logo(MOTTO)
        yield Center(self._menu, classes="fill")
        yield Center(self._chat_log)

    def status(self) -> Status:
        return Status(f"Lobby{self.whereabouts}", f"You are {self.client.name}")

    def advice(self) -> Advice:
        usage = ("Enter takes the highlighted line; ↑ and ↓ choose another.",)
        spare_key = ("k shows your secret seat code, which gets you back in from any machine.",)
        return Advice(usage, spare_key if self.can_chat() else (), "muted")

    def update_body(self) -> None:
        listings = self.client.listings.ranked(self.client.name, _MOST_ROWS)
        can_join = self.client.listings.open_table() is not None
        if can_join != self._could_join:
            self._could_join, self._chance_missed = can_join, None if can_join else Settling()
        learn = partial(self.client.switch, self.client.login.detour(mode="tutorial"))
        self._menu.show(
            [
                Entry("play now", f"Play now: {self.client.listings.plan}", self._play_now),
                *[Entry("learn", "New to Nox? Learn it in three minutes", learn)] * self._newcomer,
                Entry("a gap", ""),
                *map(self._entry, listings),
                *([] if listings else [Entry("no tables", "No tables yet.")]),
            ]
        )

    def action_open_table(self) -> None:
        self.client.send(requests.Create("standard", MAX_SEATS))

    def action_type_code(self) -> None:
        ways: dict[str, Callable[[str], Request[None]]] = {
            "OK": lambda code: requests.Join(as_american(code)[:64]),
            "Only watch": lambda code: requests.Watch(as_american(code)[:64]),
        }
        question = "Type the table's code. Its host sees it at the top of the screen."
        dialog = QuestionDialog("Join by code", question, LineInput(), ways)
        self.push_dialog(dialog, self.client.send)

    def action_history(self) -> None:
        self.app.push_screen(HistoryScreen(self.client))

    def action_ladder(self) -> None:
        self.app.push_screen(LadderScreen(self.client))

    def action_rename(self) -> None:
        self.push_dialog(login_dialog(self.client.prompt_for_new_name()), self.client.switch)

    def _play_now(self) -> None:
        if self._chance_missed is None or self._chance_missed.is_over():
            self.client.send(self.client.listings.play_now())
        else:
            self.complain("That table has just started or filled. Enter now opens a new one.")

    def _is_mine(self, listing: Listing) -> bool:
        return self.client.name in listing.players and listing.phase == "playing"

    def _entry(self, listing: Listing) -> Entry:
        verb = "Rejoin" if self._is_mine(listing) else "Join" if has_room(listing) else "Watch"
        request = (requests.Watch if verb == "Watch" else requests.Join)(listing.table)
        state, players = labels.of_listing(listing), ", ".join(listing.players)
        label = f"{verb:6} {listing.table}  {listing.variant:8}  {state:12}  {players}"
        if self.narrow:
            label = f"{verb:6} {listing.table}  {players}"
        return Entry(listing.table, label, partial(self.client.send, request))
