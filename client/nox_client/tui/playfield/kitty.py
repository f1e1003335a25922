"""One player's kitty, with their name and total above it and its worth below."""

from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from nox_client.tui.drawing.canvas import Canvas, Line, line_width
from nox_client.tui.drawing.cards import draw_card, draw_cursor, draw_outline, draw_vacancy
from nox_client.tui.drawing.cells import clip
from nox_client.tui.drawing.phrases import spans
from nox_client.tui.playfield.aim import Place
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording.narration import Phrase
from nox_protocol.game.kitty import FULL_KITTY, Kitty
from nox_protocol.game.move import Move


@dataclass
class PlaceClicked(Message):
    place: Place


@dataclass
class PlaceHovered(Message):
    place: Place


class KittyScene(NamedTuple):
    seat: int
    name: str
    note: str
    """Such as "you" or "dropped"."""
    total: int
    kitty: Kitty
    caption: Phrase
    card: Size
    lit: bool = False
    """It is this seat's turn, or it had the best round."""
    fresh: int | None = None
    """The top card that the last move put here."""
    held: int | None = None
    cursor: Place | None = None
    warn: bool = True
    hand: Phrase = ()
    """Shown in a replay."""
    compared: tuple[tuple[Move, str], ...] = ()
    """In a review, the move that was made and the best one."""


class KittyPanel(CanvasWidget[KittyScene]):
    def draw(self, canvas: Canvas, scene: KittyScene) -> None:
        palette = canvas.palette
        canvas.box(canvas.size.region, palette.accent if scene.lit else palette.line)
        _draw_title(canvas, scene)
        caption = [(" ", ""), *spans(scene.caption, palette, palette.muted), (" ", "")]
        start = canvas.write_right(canvas.width - 2, canvas.height - 1, caption)
        if scene.hand:
            canvas.write(
                2, canvas.height - 1, spans((" ", *scene.hand, " "), palette, palette.muted), start
            )
        elif scene.warn and len(scene.kitty.tops) == FULL_KITTY - 1:
            warnings = (" one more ends the round ", " 1 more ends it ", " 1 more ", "!")
            warning = next((each for each in warnings if len(each) <= start - 2), "")
            canvas.put(2, canvas.height - 1, warning, palette.bad)
        _draw_stacks(canvas, scene)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if isinstance(under := self.canvas.meaning_at(event.x, event.y), PlaceClicked):
            self.post_message(PlaceHovered(under.place))


def _draw_title(canvas: Canvas, scene: KittyScene) -> None:
    palette = canvas.palette
    total: Line = [(" total ", palette.muted), (f"{scene.total} ", f"bold {palette.text}")]
    note: Line = [(f" {scene.note} ", palette.muted)] if scene.note else []
    if line_width(note) > 12:
        total = [(f" {scene.total} ", f"bold {palette.text}")]
    room = canvas.write_right(canvas.width - 2, 0, total) - 4 - line_width(note)
    look = palette.badge if scene.lit else f"bold {palette.text}"
    end = canvas.put(2, 0, f" {clip(scene.name, room)} ", look)
    canvas.write(end - (bool(note) and not scene.lit), 0, note)


def _draw_stacks(canvas: Canvas, scene: KittyScene) -> None:
    def slot(index: int) -> Region:
        return Region(2 + index * (scene.card.width + 1), 1, *scene.card)

    kitty, held, accent = scene.kitty, scene.held, canvas.palette.accent
    coverable = kitty.places(held) if held is not None else kitty.tops
    for index, stack in enumerate(kitty.stacks):
        top = stack[-1]
        if top in coverable:
            draw_card(canvas, slot(index), top, len(stack) - 1, fresh=top == scene.fresh)
        else:
            draw_outline(canvas, slot(index), top)
        canvas.hotspot(slot(index), PlaceClicked(Place(scene.seat, top)))
        if scene.cursor == (scene.seat, top):
            draw_cursor(canvas, slot(index), accent)
    free = len(kitty.stacks)
    places = []
    for move, label in scene.compared:
        place = min(free, FULL_KITTY - 1) if move.onto is None else kitty.tops.index(move.onto)
        free += move.onto is None
        places.append((slot(place), label))
        if move.onto is None:
            draw_outline(canvas, slot(place), move.card, _look_of(canvas, label))
    # After both cards, because two new stacks may have to share the last place.
    for at, label in places:
        _draw_label(canvas, at, label)
    if held is None:
        return
    vacancy = slot(len(kitty.stacks))
    canvas.hotspot(vacancy, PlaceClicked(Place(scene.seat, None)))
    if scene.cursor == (scene.seat, None):
        draw_outline(canvas, vacancy, held, accent)
        draw_cursor(canvas, vacancy, accent)
    else:
        draw_vacancy(canvas, vacancy, canvas.palette.text)


def _look_of(canvas: Canvas, label: str) -> str:
    return canvas.palette.good if label == "best" else canvas.palette.bad


def _draw_label(canvas: Canvas, at: Region, label: str) -> None:
    look = _look_of(canvas, label)
    draw_cursor(canvas, at, look)
    # Top and bottom, so that both can mark one stack.
    y = at.y if label == "best" else at.bottom - 1
    canvas.put(at.x + (at.width - len(label)) // 2, y, label, f"reverse {look}")
