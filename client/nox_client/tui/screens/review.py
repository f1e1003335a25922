"""Each player's chance of winning, move by move, and one player's costliest moves."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from nox_client.browser import worded
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.tui.keys import key
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.widgets.chart import Chart, Plot, Series
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_protocol.wire.archive import Mistake
from nox_protocol.wire.requests import AskForReview

_TITLE = "Chance of winning, from 0 to 100%"


class ReviewScreen(Page):
    BINDINGS = [key("tab", "next_player", "next player"), HELP_KEY, BACK_KEY]

    def __init__(self, client: Client, replay: Replay, table: Callable[[], Page]) -> None:
        super().__init__(client)
        self._replay = replay
        self._table = table
        self._chart, self._menu = Chart(), Menu(title="Costliest moves")

    def body(self) -> ComposeResult:
        yield self._chart
        yield self._menu

    def status(self) -> Status:
        return Status(f"Review · {self._replay.record.players[self._replay.seat].name}'s moves")

    def advice(self) -> Advice:
        fairness = ("1, 2 and 3 mark them under the chart. Each is judged by what its player saw.",)
        return Advice(
            (
                worded(
                    "Enter shows a move on the table, beside the best one.",
                    "Tap a move to see it beside the best one.",
                ),
            ),
            fairness,
        )

    def update_body(self) -> None:
        replay, review = self._replay, self._replay.reviews.get(self._replay.seat)
        if review is None:
            self._chart.show(Plot(_TITLE))
            self._menu.show([Entry("wait", "Expert is going through the game…")])
            return
        series = tuple(
            Series(
                player.name, tuple(row[seat] for row in review.chances), seat, seat == review.seat
            )
            for seat, player in enumerate(replay.record.players)
        )
        ticks = (0, *replay.round_ends[:-1])
        marks = tuple(each.turn for each in review.mistakes)
        self._chart.show(Plot(_TITLE, series, ticks, marks))
        entries = [
            Entry(str(place), f"{place}. {replay.title_of(each)}", partial(self._show, each))
            for place, each in enumerate(review.mistakes, start=1)
        ]
        self._menu.show(entries or [Entry("none", "No move cost anything worth mentioning.")])

    def on_mount(self) -> None:
        self._ask()

    def action_next_player(self) -> None:
        self._replay.seat = (self._replay.seat + 1) % len(self._replay.record.players)
        self._ask()
        self.update()

    def _ask(self) -> None:
        if (replay := self._replay).seat not in replay.reviews:
            self.fetch(AskForReview(replay.record, replay.seat), replay.accept)

    def _show(self, mistake: Mistake) -> None:
        self._replay.go_to(mistake.turn)
        self.app.push_screen(self._table())
