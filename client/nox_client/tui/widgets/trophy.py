"""The end of a game in large letters, with confetti for a win."""

from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.lettering import large
from nox_client.tui.drawing.palette import SHAPES
from nox_client.tui.drawing.phrases import spans
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording.narration import Phrase
from nox_protocol.game.cards import Colour

_CELLS_FOR_A_PIECE = 22


class Result(NamedTuple):
    won: bool
    headline: Phrase
    detail: Phrase


class Trophy(CanvasWidget[Result]):
    def draw(self, canvas: Canvas, result: Result) -> None:
        palette = canvas.palette
        top = max(canvas.height - 6, 0) // 2
        if result.won and not palette.ascii:
            _scatter_confetti(canvas)
        title = large("YOU WIN" if result.won else "GAME OVER", palette.ascii)
        for y, row in enumerate(title, start=top):
            canvas.centre(y, [(f"  {row}  ", palette.accent if result.won else palette.text)])
        headline = spans(("  ", *result.headline, "  "), palette, f"bold {palette.accent}", 20)
        canvas.centre(top + 4, headline)
        canvas.centre(top + 5, spans(("  ", *result.detail, "  "), palette, palette.muted))


def _scatter_confetti(canvas: Canvas) -> None:
    # Seeded, so that a repaint does not shake it.
    random = Random(canvas.width)
    for colour in islice(cycle(Colour), canvas.size.area // _CELLS_FOR_A_PIECE):
        x, y = random.randrange(canvas.width), random.randrange(canvas.height)
        canvas.put(x, y, SHAPES[colour], canvas.palette.suit(colour).ink)
