"""Covers a screen that does not fit, and says what it needs."""

from textual.geometry import Size

from nox_client.browser import worded
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.phrases import wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget


class TooSmall(CanvasWidget[Size]):
    def draw(self, canvas: Canvas, size: Size) -> None:
        text = (
            "Nox needs 46×19, and for six players 80×24 or 46×36. This window is "
            f"{size.width}×{size.height}: "
            + worded("make it larger, or press Ctrl+C to quit.", "try turning the phone.")
        )
        rows = wrap([(text, canvas.palette.text)], canvas.width)
        for y, row in enumerate(rows, start=max(canvas.height - len(rows), 0) // 2):
            canvas.centre(y, row)
