"""A finished game on the table, with every hand shown."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from nox_client.errors import ClientError
from nox_client.replay.exporting import export
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.shuffle_check import check_record
from nox_client.tui.dialogs.help import REPLAY_KEYS
from nox_client.tui.dialogs.stacks import StacksDialog
from nox_client.tui.keys import key
from nox_client.tui.playfield.aim import Aim
from nox_client.tui.playfield.hand import HandScene
from nox_client.tui.playfield.layout import arrange, table_fits
from nox_client.tui.playfield.playfield import Playfield
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.screens.review import ReviewScreen
from nox_client.tui.widgets.log import LogScene
from nox_client.tui.widgets.prompt import VERDICT_TONES, Advice
from nox_client.tui.widgets.status import Status
from nox_client.wording import narration
from nox_protocol.game.record import MOST_MOVES
from nox_protocol.wire.archive import Mistake


class ReplayScreen(Page):
    BINDINGS = [
        key("left", "step(-1)", "move"),
        key("right,space,enter", "step(1)", "move"),
        key("up", "step_round(-1)", "round"),
        key("down", "step_round(1)", "round"),
        key("home", f"step({-2 * MOST_MOVES})"),
        key("end", f"step({2 * MOST_MOVES})"),
        key("v", "review", "review"),
        key("e", "export", "export"),
        key("i", "inspect", "stacks"),
        HELP_KEY,
        BACK_KEY,
    ]
    KEYS_IN_HELP = REPLAY_KEYS

    def __init__(self, client: Client, replay: Replay, *, from_review: bool = False) -> None:
        super().__init__(client)
        self._replay = replay
        self._from_review = from_review
        self._verdict = check_record(replay.record)
        self._playfield = Playfield()

    def reviewer(self) -> ReviewScreen:
        table = partial(ReplayScreen, self.client, self._replay, from_review=True)
        return ReviewScreen(self.client, self._replay, table)

    def body(self) -> ComposeResult:
        yield self._playfield

    def fits(self) -> bool:
        return table_fits(self.app.size, len(self._replay.record.players))

    def allows(self, action: str) -> bool:
        return action != "export" or not self.client.guest

    def status(self) -> Status:
        view = self._replay.view
        turn = "" if view.active is None else f"{view.seats[view.active].name} to move"
        return Status(
            f"Replay · {self._replay.whereabouts}", "" if self._replay.round_ended else turn
        )

    def advice(self) -> Advice:
        replay, view = self._replay, self._replay.view
        if mistake := self._mistake():
            return Advice(*replay.compare(mistake), "bad", "good")
        first = narration.tell_round_end(view) if replay.round_ended else ()
        if view.winners:
            first = ("The game is over: ", *narration.tell_winners(view, view.winners))
        return Advice(first, (self._verdict.text,), second_tone=VERDICT_TONES[self._verdict.grade])

    def update_body(self) -> None:
        replay, view, game = self._replay, self._replay.view, self._replay.game
        layout, mistake = arrange(self.app.size, len(view.seats)), self._mistake()
        moves = LogScene("Moves", tuple(replay.moves_so_far()), "A new deal.")
        self._playfield.show(view, layout, moves, None, view if replay.round_ended else None)
        if replay.round_ended:
            return
        compared = (replay.made_instead(mistake), mistake.better) if mistake else None
        self._playfield.board.show_replay(view, layout, game.round.hands, compared)
        title = f"{view.seats[game.round.active].name}'s hand"
        hand = game.round.hands[game.round.active]
        self._playfield.hand.show(HandScene(hand, layout.hand_card, Aim(), False, title))

    def action_step(self, frames: int) -> None:
        self._replay.step(frames)
        self.update()

    def action_step_round(self, direction: int) -> None:
        self._replay.step_round(direction)
        self.update()

    def action_review(self) -> None:
        if self._from_review:
            self.action_back()
        else:
            self.app.push_screen(self.reviewer())

    def action_inspect(self) -> None:
        replay = self._replay
        self.app.push_screen(StacksDialog(lambda: replay.view, ended=replay.round_ended))

    def action_export(self) -> None:
        try:
            path = export(self._replay.record, Path())
        except ClientError as error:
            self.complain(str(error))
        else:
            self.complain(f"Saved as {path.resolve()}. It opens with --replay.", good_news=True)

    def _mistake(self) -> Mistake | None:
        replay, review = self._replay, self._replay.reviews.get(self._replay.seat)
        if review is None or replay.round_ended:
            return None
        return next((each for each in review.mistakes if each.turn == replay.game.turn), None)
