"""The top line: where you are on the left, and what needs your eye on the right."""

from typing import Literal, NamedTuple

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.widgets.canvas_widget import CanvasWidget


class Status(NamedTuple):
    place: str
    flag: str = ""
    tone: Literal["muted", "badge", "alarm"] = "muted"


class StatusLine(CanvasWidget[Status]):
    def draw(self, canvas: Canvas, status: Status) -> None:
        palette = canvas.palette
        flag = [(f" {status.flag} ", getattr(palette, status.tone))] if status.flag else []
        start = canvas.write_right(canvas.width, 0, flag)
        canvas.write(
            1, 0, [("NOX  ", f"bold {palette.accent}"), (status.place, palette.text)], start
        )
