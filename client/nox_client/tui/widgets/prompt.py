"""A few lines that say what to do next, what a move would do, or what went wrong."""

from functools import lru_cache

from textual.geometry import Size

from nox_client.language import Words
from nox_client.sheets.situation import Advice
from nox_client.tui.drawing.canvas import Canvas, Line, line_width
from nox_client.tui.drawing.palette import Palette
from nox_client.tui.drawing.phrases import spans, wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget

_NAME_CELLS = (40, 12, 8)


def prompt_rows(window: Size) -> int:
    return 3 if window.width < 80 and window.height >= 24 else 2


@lru_cache(maxsize=2)
def rows_of(advice: Advice, width: int, most: int, palette: Palette) -> list[Line]:
    """More than `most` only if the advice cannot do without them."""
    first, second = (
        _fitted(phrase, getattr(palette, tone), width - 2, palette)
        for phrase, tone in ((advice.first, advice.first_tone), (advice.second, advice.second_tone))
    )
    spare = advice.second_tone == "muted" and len(first) + len(second) > most
    return first if spare or not advice.second else [*first, *second]


def _fitted(phrase: Words, look: str, room: int, palette: Palette) -> list[Line]:
    # Names give way before the figures do.
    for names in _NAME_CELLS:
        if line_width(line := spans(phrase, palette, look, names)) <= room:
            return [line]
    return [*wrap(spans(phrase, palette, look, _NAME_CELLS[1]), room)]


class Prompt(CanvasWidget[list[Line]]):
    def draw(self, canvas: Canvas, rows: list[Line]) -> None:
        for y, row in enumerate(rows):
            canvas.write(1, y, row)
