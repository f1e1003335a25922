"""The game: kitties, hand and moves, and between rounds how the last one ended."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from nox_client import narration
from nox_client.model import Model
from nox_client.narration import Who
from nox_client.tui.aim import Aim, Target
from nox_client.tui.dialogs.leave import LeaveDialog
from nox_client.tui.dialogs.stacks import StacksDialog
from nox_client.tui.keys import key
from nox_client.tui.layout import Layout, arrange, table_fits
from nox_client.tui.screens.page import HELP_KEY, OFFLINE
from nox_client.tui.screens.room import Room
from nox_client.tui.settling import Settling
from nox_client.tui.widgets.board import Board
from nox_client.tui.widgets.drawing import Clicked, Hovered
from nox_client.tui.widgets.hand import Hand, HandScene, HandSlot
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.standings import Race, Standings
from nox_client.tui.widgets.status import Status
from nox_protocol.game.move import Move
from nox_protocol.wire.events import View

_AIMING = ("pick", "sideways", "vertically", "put_back")


class TableScreen(Room):
    BINDINGS = [
        key("1", "pick(0)"),
        key("2", "pick(1)"),
        key("3", "pick(2)"),
        key("left,shift+tab", "sideways(-1)"),
        key("right,tab", "sideways(1)"),
        key("up", "vertically(-1)"),
        key("down", "vertically(1)"),
        key("escape", "put_back"),
        key("enter", "confirm"),
        key("space", "go_on", "continue"),
        key("i", "inspect", "stacks"),
        key("s", "scores", "scores"),
        HELP_KEY,
        key("q", "leave", "leave"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._board, self._hand = Board(), Hand()
        self._moves, self._side_moves = Log(), Log()
        self._tally, self._side_race = Standings(id="tally"), Standings()
        self._bottom = Horizontal(self._hand, self._moves, self._tally, id="bottom")
        self._side = Vertical(self._side_race, self._side_moves, id="side")
        self._aim = Aim()
        self._summary: View | None = None
        self._settling = Settling()

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self._board, self._bottom), self._side, classes="fill")

    def status(self) -> Status:
        view = self.view
        if self._summary is not None:
            place = f"End of round {len(self._summary.rounds)} · first to {view.target}"
        else:
            place = f"Round {len(view.rounds) + 1} · first to {view.target} · {view.deck} to draw"
        if view.variant != "standard":
            place += f" · {view.variant}"
        if self.model.my_turn:
            return Status(place, "YOUR TURN", "badge")
        if view.active is None:
            return Status(place, "GAME OVER", "badge")
        if view.active == view.you:
            return Status(place, "Sending your move…")
        return Status(place, f"{view.seats[view.active].name}'s turn")

    def advice(self) -> Advice:
        view, move = self.view, self._move()
        if self._summary is not None:
            then = "see who won" if self._summary.winners else "go on to the next round"
            return Advice(narration.tell_round_end(self._summary), (f"Press Space to {then}.",))
        if move is not None:
            effect, more = narration.foretell_move(view, move, view.position().outcome(move))
            enter = "Enter plays it" if self.model.my_turn else "Not your turn yet"
            usage = (f"{enter} · arrows choose another place · Esc puts it back",)
            return Advice(effect, more or usage, second_tone="accent" if more else "muted")
        if self.model.my_turn:
            return Advice(("Your turn. Pick a card with 1, 2 or 3, or click one.",), (), "accent")
        if view.active == view.you:
            return Advice()
        plan = ("You can pick a card and plan ahead.",) if view.hand else ()
        return Advice(("Waiting for ", Who(view.seats[view.active or 0].name), "."), plan)

    def fits(self) -> bool:
        return table_fits(self.app.size, len(self.view.seats))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._summary is None:
            return action != "go_on"
        return action not in _AIMING

    def update_body(self) -> None:
        view, layout = self.view, self._layout()
        if self._summary is not self.model.summary:
            self._summary, self._aim = self.model.summary, Aim()
            self._settling.restart()
        self._aim = self._aim.made_legal(view.position())
        self._arrange(layout)
        if self._summary is not None:
            self._board.show_ending(self._summary, layout)
            self._tally.show(Race.of(self._summary, "Totals", gains=True))
        else:
            self._board.show_play(view, layout, self._move())
        self._hand.show(HandScene(view.hand, layout.hand_card, self._aim, self.model.my_turn))
        moves = LogScene("Moves", tuple(self.model.log), "No moves yet.")
        (self._side_moves if layout.side else self._moves).show(moves)
        self._side_race.show(Race.of(view, f"First to {view.target}"))

    def on_clicked(self, event: Clicked) -> None:
        aim, meaning = self._aim, event.meaning
        if self._summary is not None:
            return
        if isinstance(meaning, HandSlot):
            holding_it = aim.target is not None and aim.slot == meaning.slot
            self._take_aim(
                Aim(aim.slot) if holding_it else aim.pick(meaning.slot, self.view.position())
            )
        elif isinstance(meaning, Target):
            if aim.target is None:
                self.action_inspect()
            elif aim.target == meaning:
                self.action_confirm()
            elif not self._aim_at(meaning):
                self.complain("A card covers only its own colour. The + starts a new stack.")

    def on_hovered(self, event: Hovered) -> None:
        if isinstance(event.meaning, Target) and self._aim.target is not None:
            self._aim_at(event.meaning)

    def action_pick(self, slot: int) -> None:
        self._take_aim(self._aim.pick(slot, self.view.position()))

    def action_sideways(self, step: int) -> None:
        self._take_aim(self._aim.sideways(step, self.view.position()))

    def action_vertically(self, step: int) -> None:
        self._take_aim(self._aim.vertically(step, self._layout().columns, self.view.position()))

    def action_put_back(self) -> None:
        self._take_aim(Aim(self._aim.slot))

    def action_confirm(self) -> None:
        move = self._move()
        if self._summary is not None:
            if self._settling.is_over():
                self.action_go_on()
        elif move is None:
            self.action_pick(self._aim.slot)
        elif not self.model.my_turn:
            self.complain("It is not your turn yet. Your card stays where you aimed it.")
        elif self.model.play(move):
            self._take_aim(Aim())
        else:
            self.complain(OFFLINE)

    def action_go_on(self) -> None:
        self.model.summary = None
        self.nox.show_model()

    def action_inspect(self) -> None:
        self.app.push_screen(
            StacksDialog(lambda: self._summary or self.view, ended=self._summary is not None)
        )

    def action_leave(self) -> None:
        if self.view.phase == "playing" and self.view.you is not None:
            self.app.push_screen(LeaveDialog(super().action_leave))
        else:
            super().action_leave()

    def interrupt(self) -> None:
        if self.view.phase == "playing" and self.view.you is not None:
            self.action_leave()
        else:
            super().interrupt()

    def _layout(self) -> Layout:
        return arrange(self.app.size, len(self.view.seats))

    def _arrange(self, layout: Layout) -> None:
        summing_up = self._summary is not None
        self._bottom.styles.height = layout.hand.height
        self._hand.styles.width = "1fr" if layout.side else layout.hand.width
        self._hand.display = not summing_up
        self._moves.display = not summing_up and not layout.side
        self._tally.display = summing_up
        self._side.display = bool(layout.side)
        self._side.styles.width = layout.side
        self._side_race.styles.height = len(self.view.seats) + 2

    def _move(self) -> Move | None:
        return self._aim.move(self.view.position())

    def _aim_at(self, target: Target) -> bool:
        legal = target in self._aim.targets(self.view.position())
        if legal:
            self._take_aim(Aim(self._aim.slot, target))
        return legal

    def _take_aim(self, aim: Aim) -> None:
        self._aim = aim
        self.complain(None)
        self.update()
