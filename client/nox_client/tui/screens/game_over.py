"""Who won, how everyone did, and what next."""

from textual.app import ComposeResult

from nox_client.browser import worded
from nox_client.errors import ClientError
from nox_client.session import practice
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.keys import key
from nox_client.tui.screens.chat_page import CHAT_KEYS
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.screens.practice_page import PracticePage
from nox_client.tui.screens.replay import ReplayScreen
from nox_client.tui.widgets.celebration import Celebration, Result
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import labels, narration
from nox_client.wording.narration import joined, who
from nox_client.wording.practice import after_tutorial
from nox_protocol.wire import requests
from nox_protocol.wire.archive import PlayerPage

_RESULT_SECONDS = 6


class GameOverScreen(PracticePage):
    BINDINGS = [
        key("enter", "standings", "standings"),
        key("enter", "first_game", "play"),
        key("r", "rematch", "rematch"),
        key("n", "new_game", "new game"),
        key("v", "replay(True)", "review"),
        key("w", "replay", "replay"),
        key("s", "scores", "scores"),
        key("m", "moves", "moves", minor=True),
        *CHAT_KEYS,
        key("o", "host", "host", minor=True),
        HELP_KEY,
        key("q", "leave", "leave"),
    ]

    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client, table)
        self._celebration = Celebration()
        self._rating = ""

    @property
    def _in_tournament(self) -> bool:
        tournament = self.client.party.tournament
        return tournament is not None and tournament.tournament == self.view.tournament

    def body(self) -> ComposeResult:
        yield self._celebration
        yield self.chat_row()

    def status(self) -> Status:
        # Nobody adds to the shuffle of a game that starts at once, so it would always be in doubt.
        verdict = None if self.view.practice and self.view.private else self.table.shuffle.verdict
        checked = {"fair": " · shuffle ✓", "unproven": " · shuffle ?"}.get(
            verdict.grade if verdict else "", ""
        )
        if self.narrow:
            return Status(
                f"Game over{checked}", self._rating.removeprefix(", now ").partition(" (")[0]
            )
        return Status(
            f"Game over{checked}{self.audience}", f"You are {self.client.name}{self._rating}"
        )

    def advice(self) -> Advice:
        view, verdict = self.view, self.table.shuffle.verdict
        if self.client.lesson is not None:
            game = after_tutorial(saved_game=practice.returns_to_saved_game(self.client))
            way_on = worded(f"Press Enter for {game}.", f"Now for {game}.")
            return Advice(self.client.lesson.text, (way_on,), second_tone="text")
        failure = (verdict.text,) if verdict and verdict.grade == "failed" else ()
        if self._in_tournament:
            return Advice(
                ("The tournament's standings follow in a moment.",), failure, "text", "bad"
            )
        if self.way_in:
            return Advice((self.way_in,), failure, "accent", "bad")
        if keen := [(who(view, n),) for n, seat in enumerate(view.seats) if seat.again]:
            then = (
                worded(". Press r to join.", ". Tap rematch to join.")
                if view.you is not None
                else "."
            )
            invitation = ("Waiting for a rematch: ", *joined(keen, ", "), then)
            return Advice(invitation, failure, "accent", "bad")
        return Advice(narration.tell_wins(view) if view.wins else (), failure, "text", "bad")

    def allows(self, action: str) -> bool:
        if action == "first_game":
            return self.client.lesson is not None
        if action in ("rematch", "replay") and self.client.lesson is not None:
            return False
        if action == "replay" and not self.table.has_record:
            return False
        if action in ("standings", "rematch"):
            return self._in_tournament == (action == "standings")
        return super().allows(action)

    def update_body(self) -> None:
        if self.view.winners:
            self._celebration.show(Result(self.view, tuple(self.table.awards())))

    def on_mount(self) -> None:
        if self._in_tournament:
            self.app.set_timer(_RESULT_SECONDS, self._move_on)
        if self.view.you is not None and not self.view.hints and self.client.lesson is None:
            self.fetch(requests.AskForPlayer(self.client.name), self._take_rating)

    def _take_rating(self, page: PlayerPage) -> None:
        self._rating = f", now rated {labels.of_rating(page.standing)}" if page.ratings else ""

    async def _move_on(self) -> None:
        if self.is_attached and self.is_active:
            await self.action_standings()

    async def action_standings(self) -> None:
        self.table.dismissed = True
        await self.app.run_action("update")

    def action_rematch(self) -> None:
        self.client.send(practice.rematch_request(self.client, self.table))

    def action_first_game(self) -> None:
        practice.graduate(self.client)

    def action_replay(self, review: bool = False) -> None:
        try:
            screen = ReplayScreen(self.client, self.table.replay(self.client.name))
        except ClientError as error:
            self.complain(str(error))
        else:
            self.app.push_screen(screen.reviewer() if review else screen)
