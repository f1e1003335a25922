"""The top line: where you are on the left, and what needs your eye on the right."""

from typing import Literal, NamedTuple

from nox_client.tui.drawing.canvas import Canvas, line_width
from nox_client.tui.drawing.cells import width_of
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
        place = _whole_parts(status.place, start - 1 - line_width(name))
        canvas.write(1, 0, [*name, (place, palette.text)], start)


def _whole_parts(place: str, room: int) -> str:
    """A figure that is cut short reads as another, so the last parts are left out instead."""
    while width_of(place) > room and " · " in place:
        place = place.rpartition(" · ")[0]
    return place
