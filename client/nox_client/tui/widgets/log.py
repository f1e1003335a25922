"""The latest lines of what has happened, newest at the bottom."""

from typing import NamedTuple

from nox_client.tui.drawing.canvas import Canvas, Line
from nox_client.tui.drawing.cards import JUST_PLAYED
from nox_client.tui.drawing.phrases import spans, wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording.narration import Phrase

_NAME_CELLS = 13
# In a panel as short as this a wrapped line would push out another move.
_WRAP_FROM_ROWS = 6


class LogScene(NamedTuple):
    title: str
    lines: tuple[Phrase, ...]
    empty: str = ""
    wrap: bool = False
    """For prose, which must be read whole and is not marked like a move."""


class Log(CanvasWidget[LogScene]):
    def draw(self, canvas: Canvas, scene: LogScene) -> None:
        palette, room = canvas.palette, max(canvas.height - 2, 1)
        canvas.panel(scene.title)
        rows: list[Line] = []
        for age, phrase in enumerate(reversed(scene.lines[-room:])):
            mark = (f"{JUST_PLAYED} ", palette.accent) if age == 0 else ("  ", "")
            look = palette.text if age == 0 or scene.wrap else palette.muted
            line = [*[mark] * (not scene.wrap), *spans(phrase, palette, look, _NAME_CELLS)]
            wraps = room >= _WRAP_FROM_ROWS or age == 0 or scene.wrap
            rows[:0] = wrap(line, canvas.width - 3, 0 if scene.wrap else 3) if wraps else [line]
        for y, row in enumerate(rows[-room:] or [[(scene.empty, palette.muted)]], start=1):
            canvas.write(2, y, row, canvas.width - 1)
