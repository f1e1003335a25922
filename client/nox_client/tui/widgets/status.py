"""The top line: where you are on the left, and what needs your eye on the right."""

from nox_client.sheets.situation import Status
from nox_client.tui.drawing.canvas import Canvas, line_width
from nox_client.tui.drawing.cells import width_of
from nox_client.tui.drawing.phrases import plain
from nox_client.tui.widgets.canvas_widget import CanvasWidget

NARROW_BELOW = 76


class StatusLine(CanvasWidget[Status]):
    def draw(self, canvas: Canvas, status: Status) -> None:
        palette = canvas.palette
        flag = (
            [(f" {plain(status.flag, palette)} ", getattr(palette, status.tone))]
            if status.flag
            else []
        )
        start = canvas.write_right(canvas.width, 0, flag)
        name = [("NOX  ", f"bold {palette.accent}")] if canvas.width >= NARROW_BELOW else []
        parts = [text for part in status.place if (text := plain(part, palette))]
        place = _whole_parts(parts, start - 1 - line_width(name))
        canvas.write(1, 0, [*name, (place, palette.text)], start)


def _whole_parts(parts: list[str], room: int) -> str:
    """A figure that is cut short reads as another, so the last parts are left out instead."""
    while len(parts) > 1 and width_of(" · ".join(parts)) > room:
        parts = parts[:-1]
    return " · ".join(parts)
