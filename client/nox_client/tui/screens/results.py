"""How the person has done against bots. Between solo games it stands in for the lobby."""

from textual.app import ComposeResult

from nox_client.browser import worded
from nox_client.profile.results import Results, problem
from nox_client.session.client import Client
from nox_client.tui.keys import key
from nox_client.tui.screens.history import HistoryScreen
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.results_chart import ResultsChart
from nox_client.tui.widgets.status import Status
from nox_client.wording.practice import NO_RESULTS, of_losses


class ResultsScreen(Page):
    BINDINGS = [
        key("n,enter", "new_game", "new game"),
        key("g", "history", "games"),
        HELP_KEY,
        BACK_KEY,
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._results, self._chart = Results.of(client.profile), ResultsChart()

    def body(self) -> ComposeResult:
        yield self._chart

    def status(self) -> Status:
        return Status("Your results")

    def advice(self) -> Advice:
        if damage := problem(self.client.profile):
            return Advice((damage,), first_tone="bad")
        summary = tuple(of_losses(self._results)) if self._results.games else (NO_RESULTS,)
        return Advice(summary, (worded("Press n for a new game.", ""),))

    def allows(self, action: str) -> bool:
        return action != "history" or bool(self.client.name)

    def update_body(self) -> None:
        self._results = Results.of(self.client.profile)
        self._chart.show(self._results)

    def action_new_game(self) -> None:
        self.offer_new_game(self.client.preferences.plan)

    def action_history(self) -> None:
        self.app.push_screen(HistoryScreen(self.client))

    def action_back(self) -> None:
        if self is self.app.screen_stack[1]:
            self.client.switch(self.client.login.afterwards)
        else:
            super().action_back()
