"""Puts a move together on a board and makes it, by keys, by taps or by dragging."""

from collections.abc import Callable

from nox_client.backends.backend import Notice
from nox_client.commands.playing import play
from nox_client.errors import ClientError, text_of
from nox_client.language import _, joined
from nox_client.sheets.board import Board
from nox_client.tui.key_guards import PAUSE_SECONDS
from nox_client.tui.page import Page
from nox_client.tui.playfield.aim import Aim, Place
from nox_client.tui.playfield.layout import Layout
from nox_client.tui.playfield.playfield import CardDragged
from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.game.move import Move
from nox_protocol.wire.errors import RefusedError

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SLOTS = {str(slot + 1): slot for slot in range(HAND_SIZE)}
_HELD = _("Let go of Enter for a second, or pick a card with 1, 2 or 3.")


class Aiming:
    def __init__(self, page: Page, board: Board, moved: Callable[[], None]) -> None:
        self._page, self._board, self._moved = page, board, moved
        self._position = board.view.position()
        self.aim = Aim()
        self.played_slot = 0
        self._enter_picked = False
        self._drag_turn: int | None = None

    @property
    def move(self) -> Move | None:
        return self.aim.move(self._position) if self.aim.place else None

    def follow(self, board: Board) -> None:
        before, self._board, self._position = self._board, board, board.view.position()
        picked = slice(self.aim.slot, self.aim.slot + 1)
        # A bot may have moved for this seat, so that another card lies where the picked one did.
        if not board.can_aim or (
            self.aim.place and board.view.hand[picked] != before.view.hand[picked]
        ):
            self.aim = Aim()
        elif board.hint and board.hint is not before.hint:
            self.aim = Aim.at(board.hint.move, self._position)
        else:
            aimed, self.aim = self.aim.place, self.aim.follow(self._position)
            if aimed is not None and self.aim.place is None:
                self._page.notice = Notice(
                    _("The place that you aimed at is gone, so your card is back in your hand.")
                )

    def knows(self, key: str) -> bool:
        return self._board.can_aim and (key in _SLOTS or key in self.aim.keys(self._position))

    def take_key(self, key: str, layout: Layout, *, repeated: bool, stray: bool) -> bool:
        # Enter may pick a card and then play it. Any other repeat could be a key held down.
        picked, self._enter_picked, position = self._enter_picked, False, self._position
        if key == "enter" and repeated and not picked:
            if self._board.can_play:
                self._page.tell(Notice(_HELD), seconds=PAUSE_SECONDS)
        elif key == "enter":
            self.confirm()
        elif key in _SLOTS:
            self._take(self.aim.pick(_SLOTS[key], position))
        elif key in _STEPS:
            self._take(self.aim.step(*_STEPS[key], position, layout))
        elif key in ("tab", "shift+tab"):
            self._take(self.aim.cycle(1 if key == "tab" else -1, position))
        elif key in (places := self.aim.keys(position)):
            self._aim_at(places[key])
        elif key == "escape":
            self.put_back()
        elif stray and self.aim.place is not None:
            self.put_back()
            self._page.tell(Notice(_("No place has that key, so the card is back in your hand.")))
        else:
            return False
        return True

    def confirm(self) -> None:
        if (move := self.move) is None:
            self._take(self.aim.pick(self.aim.slot, self._position))
            self._enter_picked = True
        elif not self._board.can_play:
            why = (
                _("The game is paused.")
                if self._board.view.paused
                else _("It is not your turn yet.")
            )
            self._page.tell(Notice(joined([why, _("Your card stays where you aimed it.")])))
        else:
            aim, self.aim, self.played_slot = self.aim, Aim(), self.aim.slot
            try:
                play(self._page.client, move)
            except (ClientError, RefusedError) as error:
                self.aim, self._page.notice = aim, Notice(text_of(error))
            self._page.update()

    def put_back(self) -> None:
        self._take(Aim(self.aim.slot))

    def click_card(self, slot: int) -> None:
        if slot == self.aim.slot and self.aim.place is not None:
            self.put_back()
        else:
            self._take(self.aim.pick(slot, self._position))

    def click_place(self, place: Place) -> None:
        if not self._aim_at(place):
            self._page.tell(
                Notice(_("A card covers only its own colour. The + starts a new stack."))
            )

    def drag(self, event: CardDragged) -> None:
        turn = self._board.view.turn
        if self._drag_turn is None:
            self._drag_turn = turn
            self._take(self.aim.pick(event.slot, self._position))
        landed = event.over is not None and self.aim.place is not None and self._aim_at(event.over)
        if event.dropped:
            # One that ends beside the place, or was begun before this turn, only aims.
            began, self._drag_turn = self._drag_turn, None
            if not landed:
                self.put_back()
            elif event.exact and self._board.can_play and began == turn:
                self.confirm()

    def _take(self, aim: Aim) -> None:
        self.aim, self._page.notice = aim, None
        self._moved()

    def _aim_at(self, place: Place) -> bool:
        if legal := place in self.aim.places(self._position):
            self._take(self.aim._replace(place=place))
        return legal
