"""Who won, how everyone did, and what next."""

from textual.app import ComposeResult
from textual.containers import Center, Vertical

from nox_client.errors import ClientError
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.keys import key
from nox_client.tui.screens.chat_page import CHAT_KEYS
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.screens.replay import ReplayScreen
from nox_client.tui.screens.table_page import TablePage
from nox_client.tui.widgets.prompt import VERDICT_TONES, Advice
from nox_client.tui.widgets.standings import Race, Standings
from nox_client.tui.widgets.status import Status
from nox_client.tui.widgets.trophy import Result, Trophy
from nox_client.wording import labels, narration
from nox_client.wording.narration import Phrase, Who, joined
from nox_protocol.wire import requests
from nox_protocol.wire.archive import PlayerPage
from nox_protocol.wire.events import View


class GameOverScreen(TablePage):
    BINDINGS = [
        key("r", "rematch", "rematch"),
        key("v", "replay(True)", "review"),
        key("w", "replay", "replay"),
        key("s", "scores", "scores"),
        *CHAT_KEYS,
        HELP_KEY,
        key("q", "leave", "leave"),
    ]

    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client, table)
        self._trophy, self._standings = Trophy(), Standings()
        self._rating = ""

    def body(self) -> ComposeResult:
        yield Vertical(self._trophy, Center(self._standings), id="result")
        yield Center(self._chat_log)

    def status(self) -> Status:
        table = f"Table {self.view.table} · " if self.view.table else ""
        return Status(
            f"{table}Game over{self.audience}", f"You are {self.client.name}{self._rating}"
        )

    def advice(self) -> Advice:
        if self.client.lesson is not None:
            return Advice(self.client.lesson.text, ("Press q to finish.",))
        verdict = self.table.shuffle.verdict
        checked = verdict.text if verdict else "Shuffle not checked: the secret has not come."
        tone = VERDICT_TONES[verdict.grade] if verdict else "muted"
        if keen := [(Who(seat.name),) for seat in self.view.seats if seat.again]:
            invitation = ("Waiting for a rematch: ", *joined(keen, ", "), ". Press r to join.")
            return Advice(invitation, (checked,), "accent", tone)
        return Advice(
            narration.tell_wins(self.view) if self.view.wins else (), (checked,), "text", tone
        )

    def allows(self, action: str) -> bool:
        if action in ("rematch", "replay") and self.client.lesson is not None:
            return False
        return self.view.you is not None if action == "rematch" else super().allows(action)

    def update_body(self) -> None:
        view = self.view
        if not view.winners:
            return
        total = view.seats[view.winners[0]].score
        headline = (*narration.tell_winners(view, view.winners), f" with {total} points")
        self._trophy.show(Result(view.you in view.winners, headline, _highlight(view)))
        self._standings.show(Race.of(view, "Final scores"))
        self._standings.styles.height = len(view.seats) + 2

    def on_mount(self) -> None:
        if self.view.you is not None and not self.view.hints and self.client.lesson is None:
            self.fetch(requests.AskForPlayer(self.client.name), self._take_rating)

    def _take_rating(self, page: PlayerPage) -> None:
        self._rating = f", now rated {labels.of_rating(page.standing)}" if page.ratings else ""

    def action_rematch(self) -> None:
        self.client.send(requests.Rematch())

    def action_replay(self, review: bool = False) -> None:
        try:
            screen = ReplayScreen(self.client, self.table.replay(self.client.name))
        except ClientError as error:
            self.complain(str(error))
        else:
            self.app.push_screen(screen.reviewer() if review else screen)


def _highlight(view: View) -> Phrase:
    scored = [(p, n, seat) for n, row in enumerate(view.rounds, 1) for seat, p in enumerate(row)]
    if not scored:
        return ()
    points, number, seat = max(scored)
    when = f" in round {number} of {len(view.rounds)}"
    return (f"Best kitty: {points} by ", Who(view.seats[seat].name), when)
