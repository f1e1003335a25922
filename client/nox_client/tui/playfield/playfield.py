"""The whole playing area as one canvas, so that a card can travel across it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.timer import Timer

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cards import draw_card
from nox_client.tui.playfield.aim import Place
from nox_client.tui.playfield.hand import HandScene, button_region, hand_tile
from nox_client.tui.playfield.kitty import kitty_tile
from nox_client.tui.playfield.layout import Layout
from nox_client.tui.playfield.motion import FRAME_SECONDS, Frame, Sprite
from nox_client.tui.playfield.scenes import Kitties
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.game.kitty import FULL_KITTY


@dataclass
class CardClicked(Message):
    slot: int


@dataclass
class PlaceClicked(Message):
    place: Place


@dataclass
class ButtonClicked(Message):
    pass


@dataclass
class CardDragged(Message):
    slot: int
    over: Place | None
    dropped: bool
    exact: bool
    """The pointer is on the place itself, not merely nearest to it."""


class TableScene(NamedTuple):
    layout: Layout
    kitties: Kitties
    hand: HandScene
    frame: Frame | None = None


class Playfield(CanvasWidget[TableScene]):
    def __init__(self) -> None:
        super().__init__()
        self._frames: list[Frame] = []
        self._began = 0.0
        self._ticker: Timer | None = None
        self._grabbed: int | None = None
        self._dragging = False

    def set_table(self, layout: Layout, kitties: Kitties, hand: HandScene) -> None:
        if self.subject is not None and self.subject.layout != layout:
            self.stop_motion()
        self.show(TableScene(layout, kitties, hand, self._frame() or self._dragged_frame()))

    def start_motion(self, frames: Iterable[Frame]) -> None:
        """It begins with the next `set_table`."""
        self.stop_motion()
        self._frames, self._began = list(frames), time.monotonic()
        self._ticker = self.set_interval(FRAME_SECONDS, self._tick)

    def stop_motion(self) -> None:
        if self._ticker is not None:
            self._ticker.stop()
            self._frames, self._ticker = [], None
            self._show_frame(None)

    def draw(self, canvas: Canvas, scene: TableScene) -> None:
        layout, frame, palette = scene.layout, scene.frame, canvas.palette
        for at, kitty in zip(layout.kitties, scene.kitties, strict=True):
            if frame is not None and frame.seat == kitty.seat:
                kitty = kitty._replace(hit=frame.hit)
                if frame.kitty is not None:
                    kitty = kitty._replace(
                        kitty=frame.kitty, change=0, held=None, keys=(), aimed=None
                    )
            canvas.paste(at, kitty_tile(kitty, at.size, layout.card, palette))
        canvas.paste(layout.hand, hand_tile(scene.hand, layout.hand.size, palette))
        if frame is not None and frame.sprite is not None:
            draw_card(canvas, frame.sprite.at, frame.sprite.card)

    def meaning_at(self, x: int, y: int) -> Message | None:
        if (scene := self.subject) is None:
            return None
        layout = scene.layout
        button = button_region(layout.hand.size, scene.hand).translate(layout.hand.offset)
        target = layout.hand if scene.hand.race else button.grow((1, 1, 1, 1))
        if scene.hand.button and target.contains(x, y):
            return ButtonClicked()
        for slot in range(len(scene.hand.cards)):
            if layout.hand_slot(slot).grow((1, 1, 1, 1)).contains(x, y):
                return CardClicked(slot)
        for panel, each in zip(layout.kitties, scene.kitties, strict=True):
            if panel.contains(x, y):
                # A click need not be exact: all of a kitty belongs to its nearest place.
                places = [*each.kitty.tops, None][:FULL_KITTY]
                middles = [layout.slot(each.seat, n).center[0] for n in range(len(places))]
                nearest = min(range(len(places)), key=lambda n: abs(middles[n] - x - 0.5))
                return PlaceClicked(Place(each.seat, places[nearest]))
        return None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        under = self.meaning_at(event.x, event.y)
        self._grabbed = under.slot if isinstance(under, CardClicked) and event.button == 1 else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grabbed is not None and not event.button:
            self._let_go()
        elif self._grabbed is not None and self.subject is not None:
            self._dragging |= self.meaning_at(event.x, event.y) != CardClicked(self._grabbed)
            if self._dragging and self._grabbed < len(self.subject.hand.cards):
                self._report_drag(event.offset, dropped=False)
                at = Region(event.x + 1, event.y + 1, *self.subject.layout.card)
                self._show_frame(
                    Frame(-1, sprite=Sprite(self.subject.hand.cards[self._grabbed], at))
                )

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._dragging:
            self._report_drag(event.offset, dropped=True)
        self._let_go()

    def _report_drag(self, pointer: Offset, *, dropped: bool) -> None:
        under = self.meaning_at(*pointer)
        over = under.place if isinstance(under, PlaceClicked) else None
        exact = False
        if over is not None and (scene := self.subject) is not None:
            index = [*scene.kitties[over.seat].kitty.tops, None].index(over.onto)
            exact = scene.layout.slot(over.seat, index).contains(*pointer)
        self.post_message(CardDragged(self._grabbed or 0, over, dropped, exact))

    def _let_go(self) -> None:
        if self._dragging:
            self._show_frame(None)
        self._grabbed, self._dragging = None, False

    def _dragged_frame(self) -> Frame | None:
        return self.subject.frame if self._dragging and self.subject else None

    def _frame(self) -> Frame | None:
        # By the clock, so that a slow link loses frames and not time.
        number = int((time.monotonic() - self._began) / FRAME_SECONDS)
        return self._frames[number] if number < len(self._frames) else None

    def _tick(self) -> None:
        if frame := self._frame():
            self._show_frame(frame)
        else:
            self.stop_motion()

    def _show_frame(self, frame: Frame | None) -> None:
        if self.subject is not None:
            self.show(self.subject._replace(frame=frame))
