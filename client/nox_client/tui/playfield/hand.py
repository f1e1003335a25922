"""The player's own cards."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region, Size
from textual.message import Message

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cards import draw_card, draw_cursor, draw_outline
from nox_client.tui.playfield.aim import Aim
from nox_client.tui.widgets.canvas_widget import CanvasWidget


@dataclass
class CardClicked(Message):
    slot: int


class HandScene(NamedTuple):
    cards: tuple[int, ...]
    card: Size
    aim: Aim
    lit: bool
    title: str = "Your hand"


class Hand(CanvasWidget[HandScene]):
    def draw(self, canvas: Canvas, scene: HandScene) -> None:
        palette = canvas.palette
        canvas.panel(scene.title, palette.accent if scene.lit else None)
        step = scene.card.width + 1
        left = (canvas.width - len(scene.cards) * step + 1) // 2
        for slot, card in enumerate(scene.cards):
            at = Region(left + slot * step, 1, *scene.card)
            chosen = slot == scene.aim.slot
            if chosen or scene.aim.place is None:
                draw_card(canvas, at, card)
            else:
                draw_outline(canvas, at, card)
            if chosen and (scene.lit or scene.aim != Aim()):
                draw_cursor(canvas, at, palette.accent)
            look = palette.badge if chosen and scene.aim.place else palette.muted
            canvas.put(at.x + (at.width - 3) // 2, at.bottom, f" {slot + 1} ", look)
            canvas.hotspot(at.grow((0, 0, 1, 0)), CardClicked(slot))
