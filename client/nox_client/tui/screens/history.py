"""The server's finished games, newest first."""

from functools import partial

from textual.app import ComposeResult

from nox_client.errors import ClientError
from nox_client.replay.replay import Replay
from nox_client.session.client import Model
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.screens.replay import ReplayScreen
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import labels
from nox_protocol.wire.archive import GameRecord, History
from nox_protocol.wire.requests import AskForHistory, AskForRecord


class HistoryScreen(Page):
    BINDINGS = [HELP_KEY, BACK_KEY]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._menu = Menu()
        self._menu.border_title = "Finished games"
        self._wanted: int | None = None
        model.ask(AskForHistory(), History)

    def body(self) -> ComposeResult:
        yield self._menu

    def status(self) -> Status:
        return Status("Games")

    def advice(self) -> Advice:
        return Advice(("Enter replays a game. Its review and its export are there too.",))

    def update_body(self) -> None:
        history, answer = self.model.latest(History), self.model.latest(GameRecord)
        if answer is not None and answer.game == self._wanted:
            self._wanted = None
            self._replay(answer)
        if history is None:
            self._menu.show([Entry("wait", "Asking the server…")])
            return
        entries = [
            Entry(str(game.game), labels.of_summary(game), partial(self._open, game.game))
            for game in history.games
        ]
        if history.next is not None:
            older = partial(self._turn_page, history.next)
            entries.append(Entry("older", "Older games", older))
        self._menu.show(entries or [Entry("none", "No game has been finished here yet.")])

    def _turn_page(self, before: int) -> None:
        self.model.ask(AskForHistory(before), History)
        self.update()

    def _open(self, game: int) -> None:
        self._wanted = game
        self.model.ask(AskForRecord(game), GameRecord)

    def _replay(self, answer: GameRecord) -> None:
        try:
            self.app.push_screen(ReplayScreen(self.model, Replay(answer.record, self.model.name)))
        except ClientError as error:
            self.complaint = str(error)
