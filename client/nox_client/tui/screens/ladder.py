"""Everyone's rating, and one player's page."""

from functools import partial

from textual.app import ComposeResult

from nox_client.session.client import Client
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.widgets.chart import Chart, Plot, Series
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import labels
from nox_protocol.wire.archive import FIRST_RATING, Ladder, PlayerPage, Standing
from nox_protocol.wire.requests import AskForLadder, AskForPlayer

_MARGIN = 25
_NAME_CELLS = 20


class LadderScreen(Page):
    BINDINGS = [HELP_KEY, BACK_KEY]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._menu, self._chart = Menu(title="Ratings"), Chart(Plot("Asking the server…"))

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._chart

    def status(self) -> Status:
        return Status("Ladder")

    def advice(self) -> Advice:
        notes = ("Games with hints and seats taken from a bot are unrated.",)
        return Advice(("Enter shows a player's page below.",), notes)

    def on_mount(self) -> None:
        self.fetch(AskForLadder(), self._list)
        self._open(self.client.name)

    def _list(self, ladder: Ladder) -> None:
        entries = [
            Entry(
                str(place), _row(place, each), None if each.bot else partial(self._open, each.name)
            )
            for place, each in enumerate(ladder.standings, start=1)
        ]
        self._menu.show(entries)

    def _open(self, name: str) -> None:
        self.fetch(AskForPlayer(name), lambda page: self._chart.show(_plot(page)))


def _row(place: int, standing: Standing) -> str:
    name = clip(standing.name, _NAME_CELLS)
    name += " " * (_NAME_CELLS - width_of(name))
    games = f"{standing.rated_games} game{'s' * (standing.rated_games != 1)}"
    remark = "a fixed yardstick" if standing.bot else games + ", provisional" * standing.provisional
    return f"{place:3}  {name} {standing.rating!s:>5}  {remark}"


def _plot(page: PlayerPage) -> Plot:
    title = labels.of_player(page)
    if not page.ratings:
        return Plot(title, empty="The rating plot starts with the first game without hints.")
    whole_career = len(page.ratings) == page.standing.rated_games
    ratings = (FIRST_RATING, *page.ratings) if whole_career else page.ratings
    low, high = min(ratings) - _MARGIN, max(ratings) + _MARGIN
    return Plot(title, (Series("Rating", ratings),), low, high, (str(low), str(high)))
