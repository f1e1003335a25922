"""The game's name on three cards, under a night sky."""

from textual.geometry import Region

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cards import draw_large
from nox_client.tui.drawing.palette import SHAPES
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.game.cards import Colour

MOTTO = "Collect all three colours. Spoil everyone else's."
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 9, 5, 2
# Offsets from the middle of the top row.
_STARS = ((-35, 2), (-31, 5), (-26, 1), (-22, 4), (20, 1), (23, 5), (28, 3), (34, 1), (36, 4))


class Logo(CanvasWidget[str]):
    def draw(self, canvas: Canvas, caption: str) -> None:
        palette, middle = canvas.palette, canvas.width // 2
        top = max(canvas.height - _CARD_HEIGHT - 3, 0)
        for index, (x, y) in enumerate(_STARS):
            canvas.put(middle + x, top + y, "·" if index % 3 else "+", palette.muted)
        left = middle - (3 * _CARD_WIDTH + 2 * _GAP) // 2
        for index, (letter, colour) in enumerate(zip("NOX", Colour, strict=True)):
            at = Region(left + index * (_CARD_WIDTH + _GAP), top + 1, _CARD_WIDTH, _CARD_HEIGHT)
            draw_large(canvas, at, letter, palette.suit(colour).face)
            if not palette.ascii:
                canvas.put(at.x, at.y, SHAPES[colour], palette.suit(colour).face)
        canvas.centre(top + _CARD_HEIGHT + 2, [(caption, palette.muted)])
