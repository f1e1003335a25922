"""The server's finished games, newest first."""

from functools import partial

from textual.app import ComposeResult

from nox_client.browser import worded
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.screens.replay import ReplayScreen
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import labels, party
from nox_protocol.wire.archive import GameRecord, History, Summary
from nox_protocol.wire.requests import AskForHistory, AskForRecord, FollowTournament
from nox_protocol.wire.tournaments import TournamentListing


class HistoryScreen(Page):
    BINDINGS = [HELP_KEY, BACK_KEY]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._menu = Menu(title="Finished games")

    def body(self) -> ComposeResult:
        yield self._menu

    def status(self) -> Status:
        return Status("Games")

    def advice(self) -> Advice:
        return Advice(
            (
                worded(
                    "Enter replays a game. Its review and its export are there too.",
                    "Tap a game for its replay, review and export.",
                ),
            )
        )

    def on_mount(self) -> None:
        self._turn_page(None)

    def _turn_page(self, before: int | None) -> None:
        self._menu.show([Entry("wait", "Asking the server…")])
        self.fetch(AskForHistory(before), self._list)

    def _list(self, history: History) -> None:
        entries = [
            *map(self._tournament_entry, history.tournaments),
            *map(self._entry, history.games),
        ]
        if history.next is not None:
            entries.append(Entry("older", "Older games", partial(self._turn_page, history.next)))
        self._menu.show(entries or [Entry("none", "No game has been finished here yet.")])

    def _entry(self, game: Summary) -> Entry:
        replay = partial(self.fetch, AskForRecord(game.game), self._replay)
        label = labels.of_summary(
            game, zone_known=self.client.zone_known, first=self.client.name * self.narrow
        )
        return Entry(str(game.game), label, replay)

    def _tournament_entry(self, listing: TournamentListing) -> Entry:
        when = labels.of_date(listing.date, zone_known=self.client.zone_known)
        show = partial(self.client.send, FollowTournament(listing.tournament))
        return Entry(listing.tournament, f"{when:12}  {party.of_listing(listing)}", show)

    def _replay(self, answer: GameRecord) -> None:
        self.app.push_screen(ReplayScreen(self.client, Replay(answer.record, self.client.name)))
