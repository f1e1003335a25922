"""Who won, and how everyone did."""

from textual.app import ComposeResult
from textual.containers import Center

from nox_client import narration
from nox_client.model import Model
from nox_client.narration import Phrase, Who
from nox_client.tui.keys import key
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.screens.room import Room
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.standings import Race, Standings
from nox_client.tui.widgets.status import Status
from nox_client.tui.widgets.trophy import Trophy, Verdict
from nox_protocol.wire.events import View


class GameOverScreen(Room):
    BINDINGS = [key("s", "scores", "scores"), HELP_KEY, key("q", "leave", "leave")]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._trophy, self._standings = Trophy(), Standings()

    def body(self) -> ComposeResult:
        yield self._trophy
        yield Center(self._standings)

    def status(self) -> Status:
        return Status(f"Table {self.view.table} · game over", f"You are {self.model.name}")

    def advice(self) -> Advice:
        return Advice(second=("Press q to go back to the lobby.",))

    def update_body(self) -> None:
        view = self.view
        if not view.winners:
            return
        total = view.seats[view.winners[0]].score
        headline = (*narration.tell_winners(view, view.winners), f" with {total} points")
        self._trophy.show(Verdict(view.you in view.winners, headline, _highlight(view)))
        self._standings.show(Race.of(view, "Final scores"))
        self._standings.styles.height = len(view.seats) + 2


def _highlight(view: View) -> Phrase:
    scored = [(p, n, seat) for n, row in enumerate(view.rounds, 1) for seat, p in enumerate(row)]
    if not scored:
        return ()
    points, number, seat = max(scored)
    return (
        f"Best kitty: {points} by ",
        Who(view.seats[seat].name),
        f" in round {number} of {len(view.rounds)}",
    )
