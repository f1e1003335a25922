"""Everyone's rating, and one player's page."""

from functools import partial
from itertools import starmap

from textual.app import ComposeResult

from nox_client.browser import worded
from nox_client.session.client import Client
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.rating_chart import RatingChart
from nox_client.tui.widgets.status import Status
from nox_client.wording import labels
from nox_protocol.wire.archive import Ladder, Standing
from nox_protocol.wire.requests import AskForLadder, AskForPlayer

_NAME_CELLS = 20


class LadderScreen(Page):
    BINDINGS = [HELP_KEY, BACK_KEY]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._menu, self._chart = (
            Menu([Entry("wait", "Asking the server…")], "Ratings"),
            RatingChart(),
        )
        self._ladder: Ladder | None = None

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._chart

    def status(self) -> Status:
        return Status("Ladder")

    def advice(self) -> Advice:
        notes = ("Games with hints and seats taken from a bot are unrated.",)
        return Advice(
            (worded("Enter shows a player's page below.", "Tap a player to see their page."),),
            notes,
        )

    def update_body(self) -> None:
        if self._ladder is not None:
            self._menu.show(list(starmap(self._entry, labels.people_first(self._ladder))))

    def on_mount(self) -> None:
        self.fetch(AskForLadder(), self._take_ladder)
        self._open(self.client.name)

    def _take_ladder(self, ladder: Ladder) -> None:
        self._ladder = ladder

    def _entry(self, place: int | None, standing: Standing) -> Entry:
        name = clip(standing.name, cells := 12 if self.narrow else _NAME_CELLS)
        games = f"{standing.rated_games} game{'s' * (standing.rated_games != 1)}"
        new = ", new" if self.narrow else ", provisional"
        remark = "yardstick" if standing.bot else games + new * standing.provisional
        name += " " * (cells - width_of(name))
        row = f"{place or '':3}  {name} {standing.rating!s:>5}  {remark}"
        show = None if standing.bot else partial(self._open, standing.name)
        return Entry(f"{place} {standing.name}", row, show)

    def _open(self, name: str) -> None:
        self.fetch(AskForPlayer(name), self._chart.show)
