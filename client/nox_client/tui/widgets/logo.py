"""The game's name on three cards, under a night sky."""

from textual.geometry import Region

from nox_client.language import Words, _
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.lettering import large
from nox_client.tui.drawing.palette import SHAPES
from nox_client.tui.drawing.phrases import spans
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.game.cards import Colour

MOTTO = _("Collect all three colours. Spoil the rest.")
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 9, 5, 2
# Offsets from the middle of the top row.
_STARS = ((-35, 2), (-31, 5), (-26, 1), (-22, 4), (20, 1), (23, 5), (28, 3), (34, 1), (36, 4))


class Logo(CanvasWidget[Words]):
    def draw(self, canvas: Canvas, caption: Words) -> None:
        palette, middle = canvas.palette, canvas.width // 2
        if canvas.height < _CARD_HEIGHT:
            canvas.centre(0, spans(caption, palette, palette.muted))
            return
        top = max(canvas.height - _CARD_HEIGHT - 3, 0)
        for index, (x, y) in enumerate(_STARS):
            canvas.put(middle + x, top + y, "·" if index % 3 else "+", palette.muted)
        left = middle - (3 * _CARD_WIDTH + 2 * _GAP) // 2
        for index, (letter, colour) in enumerate(zip("NOX", Colour, strict=True)):
            at = Region(left + index * (_CARD_WIDTH + _GAP), top + 1, _CARD_WIDTH, _CARD_HEIGHT)
            canvas.fill(at, face := palette.suit(colour).face)
            for y, row in enumerate(large(letter, palette.ascii), start=at.y + 1):
                canvas.put_blocks(at.x + (at.width - len(row)) // 2, y, row, face)
            if not palette.ascii:
                canvas.put(at.x, at.y, SHAPES[colour], face)
        canvas.centre(top + _CARD_HEIGHT + 2, spans(caption, palette, palette.muted))
