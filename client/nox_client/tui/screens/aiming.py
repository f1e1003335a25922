"""A page on which a move is put together and made, by keys, by taps or by dragging."""

from textual.app import ComposeResult
from textual.containers import Container

from nox_client.browser import is_touched
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.dialogs.stacks import StacksDialog
from nox_client.tui.drawing.qr import qr_size
from nox_client.tui.intent import PAUSE_SECONDS, Rhythm
from nox_client.tui.keys import key
from nox_client.tui.playfield.aim import Aim, Place
from nox_client.tui.playfield.hand import HandScene
from nox_client.tui.playfield.layout import Layout, arrange
from nox_client.tui.playfield.panels import Panels
from nox_client.tui.playfield.playfield import CardClicked, CardDragged, PlaceClicked, Playfield
from nox_client.tui.screens.page import Complaint
from nox_client.tui.screens.practice_page import PracticePage
from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.wire import requests

AIM_KEYS = [
    *(key(str(slot + 1), f"pick({slot})") for slot in range(HAND_SIZE)),
    key("left", "step(-1, 0)"),
    key("right", "step(1, 0)"),
    key("up", "step(0, -1)"),
    key("down", "step(0, 1)"),
    key("tab", "cycle(1)"),
    key("shift+tab", "cycle(-1)"),
    key("escape", "put_back"),
]
_HELD = "Let go of Enter for a second, or pick a card with 1, 2 or 3."
_COVERED = "The place that you aimed at is gone, so your card is back in your hand."


class AimingPage(PracticePage):
    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client, table)
        self.aim = Aim()
        self.played_slot = 0
        self._playfield, self._panels = Playfield(), Panels(self._chat_log)
        self._hand = self.view.hand
        self._enter_picked = False
        self._drag_turn: int | None = None

    @property
    def table_layout(self) -> Layout | None:
        view, lesson = self.view, self.client.lesson is not None
        area = self.body_size - (self.code_width, 0)
        return arrange(area, len(view.seats), view.you or 0, needs_panel=lesson)

    @property
    def code_width(self) -> int:
        """A screen for the room keeps a column for the QR code."""
        invitation = self.client.party.invitation if self.client.login.watch else None
        width = qr_size(invitation.web).width + 2 if invitation and invitation.web else 0
        return width if self.body_size.width - width >= 80 else 0

    def body(self) -> ComposeResult:
        yield Container(self._playfield, *self._panels.widgets, id="table")

    def fits(self) -> bool:
        return super().fits() and self.table_layout is not None

    def allows(self, action: str) -> bool:
        if action in ("pick", "step", "cycle", "put_back"):
            return self.table.summary is None
        return super().allows(action)

    def knows(self, key: str, character: str) -> bool:
        return character.lower() in self.aim.keys(self.table.position) or super().knows(
            key, character
        )

    def takes(self, character: str) -> bool:
        place = self.aim.keys(self.table.position).get(character.lower())
        return place is not None and self._aim_at(place)

    def admits(self, key: str, rhythm: Rhythm, *, stray: bool) -> bool:
        # Enter may pick a card and then play it. Any other repeat could be a key held down.
        picked, self._enter_picked = self._enter_picked, False
        if key == "enter" and rhythm.repeated and not (picked or self.typing):
            if self.complaint is None and self.table.my_turn and self.table.summary is None:
                self.complain(_HELD)
                self.set_timer(PAUSE_SECONDS, self._forget_held_key)
            return False
        slipped = stray and self.aim.place is not None
        if stray:
            self.action_put_back()
        admitted = super().admits(key, rhythm, stray=stray)
        if slipped and admitted:
            self.complain("No place has that key, so the card is back in your hand.")
        return admitted

    def hand_scene(self, button: str, *, lit: bool) -> HandScene:
        """`lit`: a card can be played now."""
        aim, picked = self.aim, self.aim.place is not None
        # Until a card is picked the cursor only says where the keys will start.
        cursor = aim.slot if picked or ((lit or aim != Aim()) and not is_touched()) else None
        return HandScene(self.view.hand, cursor, picked, lit, button=button * (picked and lit))

    def follow_table(self) -> None:
        picked, hand = slice(self.aim.slot, self.aim.slot + 1), self.view.hand
        # A bot may have moved for this seat, so that another card lies where the picked one did.
        if self.table.summary is not None or (
            self.aim.place and hand[picked] != self._hand[picked]
        ):
            self.aim = Aim()
        aimed, self._hand, self.aim = self.aim.place, hand, self.aim.follow(self.table.position)
        if aimed is not None and self.aim.place is None:
            self.complaint = Complaint(_COVERED)

    def confirm(self) -> None:
        if (move := self.aim.move(self.table.position)) is None:
            self.action_pick(self.aim.slot)
            self._enter_picked = True
        elif not self.table.my_turn:
            why = "The game is paused" if self.view.paused else "It is not your turn yet"
            self.complain(f"{why}. Your card stays where you aimed it.")
        elif self.client.send(requests.Play(self.view.turn, move.card, move.seat, move.onto)):
            self.played_slot = self.aim.slot
            self.take_aim(Aim())

    def take_aim(self, aim: Aim) -> None:
        self.aim, self.complaint = aim, None
        self.update()

    def on_card_clicked(self, event: CardClicked) -> None:
        # If this was a stray click, the next one is meant.
        self.uncovered.end()
        self.action_stop_typing()
        if event.slot == self.aim.slot and self.aim.place is not None:
            self.action_put_back()
        else:
            self.action_pick(event.slot)

    async def on_place_clicked(self, event: PlaceClicked) -> None:
        if self.typing:
            self.action_stop_typing()
        elif self.aim.place is None:
            await self.run_action("inspect")
        elif not self._aim_at(event.place):
            self.complain("A card covers only its own colour. The + starts a new stack.")

    def on_card_dragged(self, event: CardDragged) -> None:
        if self._drag_turn is None:
            self._drag_turn = self.view.turn
            self.action_stop_typing()
            self.action_pick(event.slot)
        landed = event.over is not None and self.aim.place is not None and self._aim_at(event.over)
        if event.dropped:
            # One that ends beside the place, or was begun before this turn, only aims.
            began, self._drag_turn = self._drag_turn, None
            if not landed:
                self.action_put_back()
            elif event.exact and self.table.my_turn and began == self.view.turn:
                self.confirm()

    def action_pick(self, slot: int) -> None:
        self.take_aim(self.aim.pick(slot, self.table.position))

    def action_step(self, across: int, down: int) -> None:
        if layout := self.table_layout:
            self.take_aim(self.aim.step(across, down, self.table.position, layout))

    def action_cycle(self, step: int) -> None:
        self.take_aim(self.aim.cycle(step, self.table.position))

    def action_put_back(self) -> None:
        self.take_aim(Aim(self.aim.slot))

    def action_inspect(self) -> None:
        ended = self.table.summary
        self.app.push_screen(StacksDialog(lambda: ended or self.view, ended=ended is not None))

    def _forget_held_key(self) -> None:
        if self.complaint == Complaint(_HELD):
            self.complain(None)

    def _aim_at(self, place: Place) -> bool:
        if legal := place in self.aim.places(self.table.position):
            self.take_aim(self.aim._replace(place=place))
        return legal
