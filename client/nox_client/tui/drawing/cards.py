"""A card, at any size from four cells by one."""

from functools import lru_cache

from rich.color import Color
from textual.geometry import Region, Size

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import width_of
from nox_client.tui.drawing.lettering import largest
from nox_client.tui.drawing.palette import MARKS, SHAPES, Palette, style
from nox_protocol.game.cards import COLOUR_OF


def has_large_digits(card: Size) -> bool:
    return card.width >= 5 and card.height >= 4


def draw_card(
    canvas: Canvas,
    at: Region,
    card: int,
    covered: int = 0,
    by: int | None = None,
    *,
    dim: bool = False,
) -> None:
    """`by` is the seat that has just played it."""
    canvas.paste(at, _card_tile(at.size, canvas.palette, card, covered, by, dim))


@lru_cache(maxsize=96)
def _card_tile(
    size: Size, palette: Palette, card: int, covered: int, by: int | None, dim: bool
) -> Canvas:
    canvas, at = Canvas(size, palette), size.region
    suit, shape = palette.suit(COLOUR_OF[card]), SHAPES[COLOUR_OF[card]]
    face = (suit.dimmed or suit.ink) if dim else suit.face
    canvas.fill(at, face, "░" if dim and not suit.dimmed else " ")
    inset = int(at.width >= 8)
    if has_large_digits(at.size) and not palette.ascii:
        rows = largest(str(card), at.width, at.height - 2)
        for y, row in enumerate(rows, start=(at.height - len(rows) + 1) // 2):
            canvas.put_blocks(0, y, row, face)
    else:
        left = (at.width - len(str(card)) + 1) // 2 if at.height > 1 else inset + 1
        canvas.put(left, at.height // 2, str(card), face)
    canvas.put(inset, 0, shape, face)
    if by is not None:
        canvas.put(at.width - 1 - inset, 0, MARKS[by], face)
    if covered and at.height > 1:
        own_row = at.height not in (2, 4)
        dots = "·" * min(covered, at.width - 2 * inset - 2 * (not own_row))
        x = at.width - inset - len(dots) if own_row else inset + 1
        canvas.put(x, at.height - 1 if own_row else 0, dots, face)
    return canvas


def draw_empty(canvas: Canvas, at: Region, label: str = "·", ink: str = "") -> None:
    """A place with no card on it."""
    canvas.paste(at, _empty_tile(at.size, canvas.palette, label, ink))


@lru_cache(maxsize=8)
def _empty_tile(size: Size, palette: Palette, label: str, ink: str) -> Canvas:
    canvas, at = Canvas(size, palette), size.region
    look = f"{palette.felt or palette.line} {ink}"
    canvas.fill(at, look)
    if at.height >= 4:
        canvas.box(at, look, "╭╮╰╯╌╎" if at.height >= 10 else "╭╮╰╯  ")
    canvas.put((at.width - width_of(label) + 1) // 2, at.height // 2, label, look)
    return canvas


def draw_cursor(canvas: Canvas, at: Region, look: str) -> None:
    # Without a colour of their own, bars would only make the card look wider.
    left, right = "▐▌" if style(look).color not in (None, Color.default()) else "><"
    for y in at.line_range:
        canvas.put(at.x - 1, y, left, look)
        canvas.put(at.right, y, right, look)
