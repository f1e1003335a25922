"""A tournament, before it begins, between its games and at its end."""

import math
import time
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center
from textual.timer import Timer

from nox_client.browser import worded
from nox_client.session import errands
from nox_client.session.client import Client
from nox_client.tui.keys import key
from nox_client.tui.screens.chat_page import CHAT_KEYS, ChatPage
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.widgets.leaderboard import Board, Leaderboard
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import party
from nox_protocol.wire import requests
from nox_protocol.wire.tournaments import Tournament

_POINTS = "A game gives 24 points for beating everyone, and a share for beating some."


class TournamentScreen(ChatPage):
    BINDINGS = [
        key("e", "enter", "enter"),
        key("x", "end", "end it"),
        *CHAT_KEYS,
        HELP_KEY,
        key("q", "leave", "leave"),
    ]

    def __init__(self, client: Client, tournament: Tournament) -> None:
        super().__init__(client)
        self._tournament = tournament
        self._board, self._menu = Leaderboard(), Menu()
        self._tick: Timer | None = None

    def body(self) -> ComposeResult:
        yield self._board
        yield Center(self._menu)
        yield self.chat_row()

    def status(self) -> Status:
        tournament, due = self._tournament, self.client.party.next_game
        title = f"{'Tournament ' * (not self.narrow)}{tournament.tournament}"
        place = f"{title} · {party.progress(tournament)}"
        if due is not None:
            return Status(place, f"NEXT GAME {max(math.ceil(due - time.monotonic()), 0)}", "badge")
        return Status(place, f"You are {self.client.name}")

    def advice(self) -> Advice:
        tournament = self._tournament
        if tournament.phase == "over":
            return Advice((party.tell_champions(tournament),), (), "accent")
        if self.allows("enter"):
            return Advice(
                (
                    worded(
                        "Press e to play in the next game.", "Tap enter to play in the next game."
                    ),
                ),
                (_POINTS,),
                "accent",
            )
        if tournament.phase == "waiting":
            who = "Begin" if self._organises else f"{tournament.organiser} begins it"
            how = worded("In the lobby, e enters.", "It is listed in the lobby.")
            return Advice((f"{who} when everyone has entered. {how}",), (_POINTS,))
        if tournament.tables or tournament.next_in is not None:
            return Advice(
                ("You will be seated when the next game starts.",)
                * self.client.party.is_in(self.client.name),
                (_POINTS,),
            )
        return Advice(("The next game starts when half of the entrants are back.",), (_POINTS,))

    def allows(self, action: str) -> bool:
        known = self.client.party
        return {
            "enter": known.has_game_to_come and not known.is_in(self.client.name),
            "end": self._organises and self._tournament.phase == "playing",
        }.get(action, super().allows(action))

    def update_body(self) -> None:
        tournament = self._tournament = self.client.party.tournament or self._tournament
        self._board.show(Board(tournament, self.client.name))
        entries = [self._table_entry(code) for code in tournament.tables]
        if self._organises and not tournament.tables:
            label = (
                "Begin the tournament"
                if tournament.phase == "waiting"
                else "Start the next game now"
            )
            begin = partial(self.client.send, requests.Begin(tournament.tournament))
            entries.append(Entry(f"begin {tournament.played}", label, begin))
        self._menu.show(entries)
        self._menu.display = bool(entries)
        if entries and not self.typing and self.is_mounted and self.focused is None:
            self.set_focus(self._menu)
        if self._tick is not None:
            self._tick.stop()
        if (due := self.client.party.next_game) and due > time.monotonic() and self.is_mounted:
            self._tick = self.set_timer((due - time.monotonic()) % 1 + 0.01, self.update)

    def action_enter(self) -> None:
        self.client.send(requests.Enter(self._tournament.tournament))

    def action_end(self) -> None:
        end = requests.EndTournament(self._tournament.tournament)
        yes = "Yes, with the standings as they are"
        self.ask_first("End the tournament?", yes, partial(self.client.send, end))

    def action_leave(self) -> None:
        if self._tournament.phase != "playing" or not self.client.party.is_in(self.client.name):
            self._close()
            return
        self.choose(
            "Leave the tournament?",
            ("Keep playing", lambda: None),
            ("Withdraw; your points stay", self._close),
        )

    @property
    def _organises(self) -> bool:
        return self._tournament.organiser == self.client.name

    def _close(self) -> None:
        self.client.start(errands.close_tournament(self.client))

    def _table_entry(self, code: str) -> Entry:
        listing = self.client.listings.get(code)
        players = listing.players if listing and self.client.table is None else ()
        own = self.client.name in players
        request = (requests.Join if own else requests.Watch)(code)
        label = f"{'Rejoin' if own else 'Watch'} table {code}  {', '.join(players)}"
        return Entry(code, label, partial(self.client.send, request))
