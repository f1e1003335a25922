"""A card, at any size from five cells by three."""

from rich.color import Color
from textual.geometry import Region

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.lettering import large
from nox_client.tui.drawing.palette import SHAPES, style
from nox_protocol.game.cards import COLOUR_OF

JUST_PLAYED = "◆"


def draw_card(canvas: Canvas, at: Region, card: int, covered: int = 0, fresh: bool = False) -> None:
    colour = COLOUR_OF[card]
    face = canvas.palette.suit(colour).face
    inset = int(at.width >= 9)
    if at.width >= 7 and at.height >= 5 and not canvas.palette.ascii:
        draw_large(canvas, at, str(card), face)
    else:
        canvas.fill(at, face)
        canvas.put(at.x + (at.width - len(str(card)) + 1) // 2, _middle(at), str(card), face)
    canvas.put(at.x + inset, at.y, SHAPES[colour], face)
    if fresh:
        canvas.put(at.right - 1 - inset, at.y, JUST_PLAYED, face)
    if covered:
        dots = "·" * min(covered, at.width - 2 * inset)
        canvas.put(at.right - inset - len(dots), at.bottom - 1, dots, face)


def draw_large(canvas: Canvas, at: Region, text: str, face: str) -> None:
    canvas.fill(at, face)
    for y, row in enumerate(large(text, canvas.palette.ascii), start=_middle(at) - 1):
        canvas.put(at.x + (at.width - len(row)) // 2, y, row, face)


def draw_outline(canvas: Canvas, at: Region, card: int, look: str | None = None) -> None:
    """A card that is out of play for the moment, or not there yet."""
    colour = COLOUR_OF[card]
    canvas.box(at, look or canvas.palette.line)
    label = f"{SHAPES[colour]}{card:2}"
    canvas.put(at.x + (at.width - 3) // 2, _middle(at), label, canvas.palette.suit(colour).ink)


def draw_vacancy(canvas: Canvas, at: Region, look: str) -> None:
    """The place for a new stack."""
    canvas.box(at, look)
    canvas.put(at.x + at.width // 2, _middle(at), "+", f"bold {look}")


def draw_cursor(canvas: Canvas, at: Region, look: str) -> None:
    # Without a colour of their own, bars would only make the card look wider.
    left, right = "▐▌" if style(look).color not in (None, Color.default()) else "><"
    for y in at.line_range:
        canvas.put(at.x - 1, y, left, look)
        canvas.put(at.right, y, right, look)


def _middle(at: Region) -> int:
    return at.y + at.height // 2
