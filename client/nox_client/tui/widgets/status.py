"""The top line: where you are on the left, and what needs your eye on the right."""

from typing import Literal, NamedTuple

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.widgets.canvas_widget import CanvasWidget

NARROW_BELOW = 76


class Status(NamedTuple):
    place: str
    flag: str = ""
    tone: Literal["muted", "badge", "alarm", "good"] = "muted"


class StatusLine(CanvasWidget[Status]):
    def draw(self, canvas: Canvas, status: Status) -> None:
        palette = canvas.palette
        flag = [(f" {status.flag} ", getattr(palette, status.tone))] if status.flag else []
        start = canvas.write_right(canvas.width, 0, flag)
        name = [("NOX  ", f"bold {palette.accent}")] if canvas.width >= NARROW_BELOW else []
        canvas.write(1, 0, [*name, (status.place, palette.text)], start)
