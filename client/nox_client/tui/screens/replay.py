"""A finished game on the table, with every hand shown."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from nox_client import browser
from nox_client.errors import ClientError
from nox_client.replay import second_try
from nox_client.replay.exporting import download, export
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.shuffle_check import check_record
from nox_client.tui.dialogs.help import REPLAY_KEYS
from nox_client.tui.dialogs.stacks import StacksDialog
from nox_client.tui.keys import KeyHint, key
from nox_client.tui.playfield import scenes
from nox_client.tui.playfield.hand import HandScene
from nox_client.tui.playfield.layout import Layout, arrange
from nox_client.tui.playfield.panels import Panels
from nox_client.tui.playfield.playfield import Playfield
from nox_client.tui.screens.page import BACK_KEY, HELP_KEY, Page
from nox_client.tui.screens.review import ReviewScreen
from nox_client.tui.screens.second_try import PLAY_ON_KEY, SecondTryScreen, offer_to_play_on
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.standings import Race
from nox_client.tui.widgets.status import Status
from nox_client.wording import narration
from nox_protocol.game.record import MOST_MOVES


class ReplayScreen(Page):
    BINDINGS = [
        key("t", "try_again", "try again"),
        PLAY_ON_KEY,
        key("left", "step(-1)", "move"),
        key("right,space,enter", "step(1)", "move"),
        key("up", "step_round(-1)", "round"),
        key("down", "step_round(1)", "round"),
        key("home", f"step({-2 * MOST_MOVES})"),
        key("end", f"step({2 * MOST_MOVES})"),
        key("v", "review", "review"),
        key("e", "export", "export"),
        key("i", "inspect", "unseen"),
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
        self._panels = Panels(Log())

    def reviewer(self) -> ReviewScreen:
        table = partial(ReplayScreen, self.client, self._replay, from_review=True)
        return ReviewScreen(self.client, self._replay, table)

    def body(self) -> ComposeResult:
        yield Container(self._playfield, *self._panels.widgets, id="table")

    def fits(self) -> bool:
        return super().fits() and self._arranged() is not None

    def allows(self, action: str) -> bool:
        if action == "try_again":
            return self._replay.mistake is not None
        return action != "export" or not self.client.guest or browser.is_there()

    def key_hints(self) -> tuple[KeyHint, ...]:
        # The bar has no room for all of them.
        minor = ("step_round", "export", "review") if self._replay.mistake else ("play_on",)
        return tuple(
            hint._replace(minor=True) if hint.action.startswith(minor) else hint
            for hint in super().key_hints()
        )

    def status(self) -> Status:
        view = self._replay.view
        turn = "" if view.active is None else f"{view.seats[view.active].name} to move"
        where = self._replay.whereabouts
        if mistake := self._replay.mistake:
            made, best = mistake.chance / 10, mistake.better_chance / 10
            where = f"Move {mistake.turn + 1}" if self.narrow else f"Replay · {where}"
            return Status(where, f"Made {made:.0f}%, best {best:.0f}%")
        if self.narrow:
            return Status(where.replace("after move", "move"))
        return Status(f"Replay · {where}", "" if self._replay.round_ended else turn)

    def advice(self) -> Advice:
        replay, view = self._replay, self._replay.view
        if mistake := replay.mistake:
            return Advice(second_try.reason(replay, mistake))
        first = narration.tell_round_end(view) if replay.round_ended else ()
        if view.winners:
            first = ("The game is over: ", *narration.tell_winners(view, view.winners))
        failed = self._verdict.grade == "failed"
        if replay.game.turn and not failed:
            return Advice(first or (replay.moves_so_far() or [()])[-1])
        return Advice(first, (self._verdict.text,), second_tone="bad" if failed else "muted")

    def update_body(self) -> None:
        replay, view, game = self._replay, self._replay.view, self._replay.game
        if (layout := self._arranged()) is None:
            return
        if replay.round_ended:
            kitties, hand = scenes.ending(view), HandScene(race=Race.of(view, gains=True))
        else:
            mistake, mover = replay.mistake, game.round.active
            compared = (replay.made_instead(mistake), mistake.better) if mistake else ()
            kitties = scenes.replayed(view, game.round.hands, compared)
            hand = HandScene(game.round.hands[mover], title=f"{view.seats[mover].name}'s hand")
        self._playfield.set_table(layout, kitties, hand)
        moves = LogScene("Moves", tuple(replay.moves_so_far()), "A new deal.")
        self._panels.show(layout, moves, Race.of(view), chat=False, typing=False)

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

    def action_try_again(self) -> None:
        if mistake := self._replay.mistake:
            self.app.push_screen(SecondTryScreen(self.client, self._replay, mistake))

    def action_play_on(self) -> None:
        offer_to_play_on(self, self._replay)

    def action_inspect(self) -> None:
        replay = self._replay
        self.app.push_screen(StacksDialog(lambda: replay.view, ended=replay.round_ended))

    def action_export(self) -> None:
        if browser.is_there():
            self.complain(download(self._replay.record), good_news=True)
            return
        try:
            path = export(self._replay.record, Path())
        except ClientError as error:
            self.complain(str(error))
        else:
            self.complain(f"Saved as {path.resolve()}. It opens with --replay.", good_news=True)

    def _arranged(self) -> Layout | None:
        return arrange(self.body_size, len(self._replay.record.players), self._replay.seat)
