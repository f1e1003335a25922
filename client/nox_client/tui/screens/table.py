"""The game: kitties, hand and moves, and between rounds how the last one ended."""

from collections.abc import Callable

from textual.app import ComposeResult

from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.dialogs.choice import ChoiceDialog
from nox_client.tui.dialogs.help import TABLE_KEYS
from nox_client.tui.dialogs.stacks import StacksDialog
from nox_client.tui.intent import PAUSE_SECONDS, Rhythm, Settling
from nox_client.tui.keys import KeyHint, key
from nox_client.tui.playfield.aim import Aim, Place
from nox_client.tui.playfield.hand import CardClicked, HandScene
from nox_client.tui.playfield.kitty import PlaceClicked, PlaceHovered
from nox_client.tui.playfield.layout import Layout, arrange, table_fits
from nox_client.tui.playfield.playfield import Playfield
from nox_client.tui.screens import table_text
from nox_client.tui.screens.chat_page import CHAT_KEYS
from nox_client.tui.screens.countdown import Countdown
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.screens.table_page import TablePage
from nox_client.tui.widgets.log import LogScene
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_protocol.game.move import Move
from nox_protocol.wire import requests
from nox_protocol.wire.events import Hint, View

_HELD = "Let go of Enter for a second, or pick a card with 1, 2 or 3."


class TableScreen(TablePage):
    BINDINGS = [
        *(key(str(slot + 1), f"pick({slot})") for slot in range(3)),
        key("left,shift+tab", "sideways(-1)"),
        key("right,tab", "sideways(1)"),
        key("up", "vertically(-1)"),
        key("down", "vertically(1)"),
        key("escape", "put_back"),
        key("enter", "confirm"),
        key("space", "go_on", "go on"),
        key("y", "answer(True)", "agree"),
        key("x", "answer(False)", "decline"),
        key("h", "hint", "hint"),
        key("t", "take_seat", "take a seat"),
        key("i", "inspect", "stacks"),
        key("s", "scores", "scores"),
        *CHAT_KEYS,
        key("p", "pause", "pause"),
        HELP_KEY,
        key("q", "leave", "leave"),
    ]
    KEYS_IN_HELP = TABLE_KEYS

    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client, table)
        self._playfield = Playfield(self._chat_log)
        self._aim = Aim()
        self._hand = self.view.hand
        self._summary: View | None = None
        self._settling = Settling()
        self._enter_picked = False
        self._hint: tuple[int, Move] | None = None
        self._countdown = Countdown(self)

    def body(self) -> ComposeResult:
        yield self._playfield

    def status(self) -> Status:
        return table_text.status(self.table, self.audience, self._countdown.seconds)

    def advice(self) -> Advice:
        move = self._move()
        hinted = self._hint == (self.view.turn, move)
        return table_text.advice(self.table, move, hinted=hinted)

    def fits(self) -> bool:
        return table_fits(self.app.size, len(self.view.seats))

    def chat_visible(self) -> bool:
        return self.typing or (bool(self._layout().side) and self.can_chat())

    def admits(self, key: str, rhythm: Rhythm, *, stray: bool) -> bool:
        # Enter may pick a card and then play it. Any other repeat could be a key held down.
        picked, self._enter_picked = self._enter_picked, False
        if key == "enter" and rhythm.repeated and not (picked or self.typing):
            if self.complaint is None and self.table.my_turn and self._summary is None:
                self.complain(_HELD)
                self.set_timer(
                    PAUSE_SECONDS, lambda: self.complaint == _HELD and self.complain(None)
                )
            return False
        if stray:
            self.action_put_back()
        return super().admits(key, rhythm, stray=stray)

    def allows(self, action: str) -> bool:
        view, playing = self.view, self._summary is None
        if action in ("pick", "sideways", "vertically", "put_back"):
            return playing
        hosting = self.table.hosting and playing and self.can_chat()
        return {
            "go_on": not playing,
            "hint": playing and view.hints and view.you is not None,
            "take_seat": playing and view.you is None and any(seat.bot for seat in view.seats),
            "pause": hosting and view.applicant is None,
            "answer": hosting and view.applicant is not None,
        }.get(action, super().allows(action))

    def key_hints(self) -> tuple[KeyHint, ...]:
        return tuple(
            hint._replace(label="resume") if hint.action == "pause" and self.view.paused else hint
            for hint in super().key_hints()
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Not listed where they cannot work, but the server says why if they are pressed.
        explained = action in ("hint", "pause") and self._summary is None and not self.typing
        return explained or super().check_action(action, parameters)

    def update_body(self) -> None:
        view, layout, table = self.view, self._layout(), self.table
        self._follow_table()
        moves = LogScene("Moves", tuple(table.log), "No moves yet.")
        self._playfield.show(
            view, layout, moves, self._note(layout), self._summary, hand=view.you is not None
        )
        if self._summary is None:
            self._playfield.board.show_play(view, layout, self._move())
            self._playfield.hand.show(
                HandScene(view.hand, layout.hand_card, self._aim, table.my_turn)
            )
        self._countdown.follow(view.turn)

    def on_card_clicked(self, event: CardClicked) -> None:
        self.action_stop_typing()
        if event.slot == self._aim.slot and self._aim.place is not None:
            self.action_put_back()
        elif self._summary is None:
            self.action_pick(event.slot)

    async def on_place_clicked(self, event: PlaceClicked) -> None:
        if self.typing:
            self.action_stop_typing()
        elif self._aim.place is None:
            self.action_inspect()
        elif self._aim.place == event.place:
            if self.uncovered.is_over():
                await self.action_confirm()
        elif not self._aim_at(event.place):
            self.complain("A card covers only its own colour. The + starts a new stack.")

    def on_place_hovered(self, event: PlaceHovered) -> None:
        if self._aim.place not in (None, event.place):
            self._aim_at(event.place)

    def action_pick(self, slot: int) -> None:
        self._take_aim(self._aim.pick(slot, self.view.position()))

    def action_sideways(self, step: int) -> None:
        self._take_aim(self._aim.sideways(step, self.view.position()))

    def action_vertically(self, step: int) -> None:
        self._take_aim(self._aim.vertically(step, self._layout().columns, self.view.position()))

    def action_put_back(self) -> None:
        self._take_aim(Aim(self._aim.slot))

    async def action_confirm(self) -> None:
        move = self._move()
        if self._summary is not None:
            if self._settling.is_over():
                await self.action_go_on()
        elif move is None:
            self.action_pick(self._aim.slot)
            self._enter_picked = True
        elif not self.table.my_turn:
            why = "The game is paused" if self.view.paused else "It is not your turn yet"
            self.complain(f"{why}. Your card stays where you aimed it.")
        elif self.client.send(requests.Play(self.view.turn, move.card, move.seat, move.onto)):
            self._take_aim(Aim())

    async def action_go_on(self) -> None:
        self.table.summary = None
        await self.app.run_action("update")

    def action_hint(self) -> None:
        # So that an Enter on its way does not play a card that has yet to be shown.
        self.action_put_back()
        self.fetch(requests.AskForHint(self.view.turn), self._take_hint)

    def _take_hint(self, hint: Hint) -> None:
        self._hint = hint.turn, self.table.hinted_move(hint)
        self._aim = Aim.at(hint.move, self.view.hand)

    def action_pause(self) -> None:
        self.client.send(requests.Pause(not self.view.paused))

    def action_answer(self, agree: bool) -> None:
        if self.view.applicant is not None:
            self.client.send(requests.AnswerApplicant(self.view.applicant.name, agree))

    def action_take_seat(self) -> None:
        choices = [
            (f"{seat.name}, on {seat.score} points", requests.AskForSeat(number))
            for number, seat in enumerate(self.view.seats)
            if seat.bot
        ]
        self.push_dialog(ChoiceDialog("Ask the host for which seat?", choices), self.client.send)

    def action_inspect(self) -> None:
        ended = self._summary
        self.app.push_screen(StacksDialog(lambda: ended or self.view, ended=ended is not None))

    def action_leave(self) -> None:
        if not self._has_a_stake():
            super().action_leave()
            return
        choices: list[tuple[str, Callable[[], None]]] = [
            ("Keep playing", lambda: None),
            ("Quit Nox; your seat is kept until you run it again", self.app.exit),
            ("Go to the lobby; a bot takes over unless you rejoin", super().action_leave),
        ]
        self.push_dialog(ChoiceDialog("Leave this game?", choices), lambda act: act())

    def interrupt(self) -> None:
        if self._has_a_stake():
            self.action_leave()
        else:
            super().interrupt()

    def _has_a_stake(self) -> bool:
        return self.view.phase == "playing" and self.view.you is not None and not self.client.lesson

    def _follow_table(self) -> None:
        view = self.view
        if self._summary is not self.table.summary:
            self._summary, self._aim = self.table.summary, Aim()
            self._settling.restart()
        picked = slice(self._aim.slot, self._aim.slot + 1)
        if view.hand[picked] != self._hand[picked] and self._aim.place is not None:
            # A bot has moved for this seat, and another card lies where the picked one did.
            self._aim = Aim()
        self._hand = view.hand
        if self._aim != self._aim.made_legal(view.position()):
            # Its place has gone, and Enter must not play it anywhere else.
            self._aim = Aim()

    def _note(self, layout: Layout) -> LogScene | None:
        if self.typing and not layout.side:
            return self._chat_log.subject
        if (lesson := self.client.lesson) and self._summary is None:
            return LogScene(lesson.title, (lesson.text,), wrap=True)
        return None

    def _layout(self) -> Layout:
        return arrange(self.app.size, len(self.view.seats))

    def _move(self) -> Move | None:
        return self._aim.move(self.view.position())

    def _aim_at(self, place: Place) -> bool:
        legal = place in self._aim.places(self.view.position())
        if legal:
            self._take_aim(Aim(self._aim.slot, place))
        return legal

    def _take_aim(self, aim: Aim) -> None:
        self._aim, self.complaint = aim, None
        self.update()
