"""The tables on the server, kept up to date."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center

from nox_client.browser import worded
from nox_client.keyboard_layouts import as_code
from nox_client.session import errands, puzzles
from nox_client.session.client import Client
from nox_client.session.listings import has_room
from nox_client.session.party import USUAL_GAMES
from nox_client.tui.dialogs.choice import ChoiceDialog
from nox_client.tui.dialogs.question import QuestionDialog, login_dialog
from nox_client.tui.intent import Settling
from nox_client.tui.keys import key
from nox_client.tui.screens.chat_page import CHAT_KEYS, ChatPage
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.widgets.crowd import CrowdPanel
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import labels, party
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.game.scoring import VARIANTS
from nox_protocol.wire import requests
from nox_protocol.wire.events import Listing
from nox_protocol.wire.tournaments import TournamentListing

_MOST_ROWS = 100


class LobbyScreen(ChatPage):
    BINDINGS = [
        key("e", "enter", "enter the tournament", minor=True),
        key("o", "open_table", "open table"),
        key("j", "type_code", "code"),
        key("t", "open_tournament", "tournament"),
        key("b", "new_game", "play against bots", minor=True),
        key("z", "puzzles", "puzzles", minor=True),
        key("g", "history", "games"),
        key("l", "ladder", "ladder"),
        *CHAT_KEYS,
        key("n", "rename", "change your name", minor=True),
        key("k", "settings(True)"),
        HELP_KEY,
        key("q", "app.quit", "quit"),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._menu = Menu(title="Tables")
        self._crowd = CrowdPanel()
        self._could_join = False
        self._chance_missed: Settling | None = None
        """Since "Play now" stopped meaning "join"."""
        self._newcomer = client.profile.preferences().newcomer

    def body(self) -> ComposeResult:
        yield Logo(MOTTO)
        yield Center(self._menu, classes="fill")
        yield Center(self._crowd)
        yield self.chat_row()

    def status(self) -> Status:
        return Status(f"Lobby{self.whereabouts}", f"You are {self.client.name}")

    def advice(self) -> Advice:
        usage = (
            worded("Enter takes the highlighted line; ↑ and ↓ choose another.", "Tap a line."),
        )
        spare_key = (worded("n changes your name. k shows your secret seat code.", ""),)
        if self.allows("enter"):
            return Advice(
                usage,
                (worded("A tournament is on: e enters it.", "A tournament is on."),),
                "muted",
                "accent",
            )
        return Advice(usage, spare_key if self.can_chat() else (), "muted")

    def allows(self, action: str) -> bool:
        known = self.client.party
        return {
            "enter": bool(known.open_tournaments),
            "open_tournament": known.crowd is not None,
            "new_game": known.crowd is not None,
        }.get(action, super().allows(action))

    def update_body(self) -> None:
        crowd = self.client.party.crowd
        self._crowd.display = crowd is not None and crowd.count > 1
        self.set_class(self._crowd.display, "crowded")
        if crowd is not None:
            self._crowd.show(crowd)
        listings = self.client.listings.ranked(self.client.name, _MOST_ROWS)
        can_join = not isinstance(self.client.listings.play_now(), requests.Create)
        if can_join != self._could_join:
            self._could_join, self._chance_missed = can_join, None if can_join else Settling()
        learn = partial(self.client.switch, self.client.login.detour(mode="tutorial"))
        self._menu.show(
            [
                Entry("play now", f"Play now: {self.client.listings.plan}", self._play_now),
                *[Entry("learn", "New to Nox? Learn it in three minutes", learn)] * self._newcomer,
                Entry("a gap", ""),
                *map(self._tournament_entry, self.client.party.open_tournaments),
                *map(self._entry, listings),
                *(
                    []
                    if listings or self.allows("enter")
                    else [Entry("no tables", "No tables yet.")]
                ),
                *[Entry("bots", "Play against bots", self.action_new_game)]
                * self.allows("new_game"),
                # A guest has no home screen to find them on.
                *[Entry("puzzles", "Puzzles while you wait", self.action_puzzles)]
                * self.client.guest,
            ]
        )

    def action_open_table(self) -> None:
        self.client.send(requests.Create("standard", MAX_SEATS))

    def action_type_code(self) -> None:
        client = self.client
        ways: dict[str, Callable[[str], Callable[[], object]]] = {
            "OK": lambda code: partial(self._join, as_code(code)),
            "Only watch": lambda code: partial(client.send, requests.Watch(as_code(code))),
        }
        question = "Type the table's code. Its host sees it at the top of the screen."
        dialog = QuestionDialog("Join by code", question, LineInput(), ways)
        self.push_dialog(dialog, lambda go: go())

    def action_enter(self) -> None:
        self.client.send(requests.Enter(self.client.party.open_tournaments[0].tournament))

    def action_open_tournament(self) -> None:
        def ask_variant(games: int) -> None:
            choices = [
                (name.capitalize(), requests.OpenTournament(name, games)) for name in VARIANTS
            ]
            self.push_dialog(ChoiceDialog("Which variant?", choices), self.client.send)

        lengths = [(party.of_games(games), games) for games in range(1, 10)]
        dialog = ChoiceDialog("A tournament of how many games?", lengths, start=USUAL_GAMES - 1)
        self.push_dialog(dialog, ask_variant)

    def action_new_game(self) -> None:
        self.offer_new_game(self.client.preferences.plan)

    def action_puzzles(self) -> None:
        puzzles.begin(self.client)

    def action_history(self) -> None:
        from nox_client.tui.screens.history import HistoryScreen

        self.app.push_screen(HistoryScreen(self.client))

    def action_ladder(self) -> None:
        from nox_client.tui.screens.ladder import LadderScreen

        self.app.push_screen(LadderScreen(self.client))

    def action_rename(self) -> None:
        self.push_dialog(login_dialog(self.client.prompt_for_new_name()), self.client.switch)

    def _join(self, code: str) -> None:
        self.client.start(errands.join(self.client, code))

    def _tournament_entry(self, listing: TournamentListing) -> Entry:
        code = listing.tournament
        enter = partial(self.client.send, requests.Enter(code))
        return Entry(code, f"Enter  {code} {party.of_listing(listing)}", enter)

    def _play_now(self) -> None:
        if self._chance_missed is None or self._chance_missed.is_over():
            self.client.send(self.client.listings.play_now())
        else:
            self.complain(
                worded(
                    "That table has just started or filled. Enter now opens a new one.",
                    "That table has just started or filled.",
                )
            )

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
