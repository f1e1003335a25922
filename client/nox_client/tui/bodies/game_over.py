"""Who won, and how everyone did."""

from textual.app import ComposeResult

from nox_client.exercises.lesson import Lesson
from nox_client.session.table import Table
from nox_client.tui.body import Body
from nox_client.tui.page import Page
from nox_client.tui.widgets.celebration import Celebration, Result


class GameOverBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        assert isinstance(page.place, Table | Lesson)
        self._game, self._celebration = page.place, Celebration()

    def compose(self) -> ComposeResult:
        yield from (self._celebration, self.page.chat.row())

    def update(self) -> None:
        self._celebration.show(Result(self._game.view, tuple(self._game.log.awards())))
