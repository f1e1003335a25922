"""Covers a screen that does not fit, and says what it needs."""

from textual.geometry import Size

from nox_client.language import Worded, _, joined
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.phrases import spans, wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget


class TooSmall(CanvasWidget[Size]):
    def draw(self, canvas: Canvas, size: Size) -> None:
        needs = _("Nox needs 46×19, and for six players 80×24 or 46×36.")
        has = f"{size.width}×{size.height}"
        advice = Worded(
            _("This window is {size}: make it larger, or press Ctrl+C to quit.", size=has),
            _("This window is {size}: try turning the phone.", size=has),
        )
        rows = wrap(spans(joined([needs, advice]), canvas.palette), canvas.width)
        for y, row in enumerate(rows, start=max(canvas.height - len(rows), 0) // 2):
            canvas.centre(y, row)
