"""Chances in thousandths over time, one band for each player, so that no colour is needed."""

from typing import NamedTuple

from textual.geometry import Region

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.drawing.palette import MARKS
from nox_client.tui.widgets.canvas_widget import CanvasWidget

_EIGHTHS, _ASCII_EIGHTHS = " ▁▂▃▄▅▆▇█", " __..--##"
_LABEL_CELLS = 13


class Series(NamedTuple):
    name: str
    values: tuple[int, ...]
    seat: int
    lit: bool


class Plot(NamedTuple):
    title: str
    series: tuple[Series, ...] = ()
    rounds: tuple[int, ...] = ()
    """Where each round starts."""
    marks: tuple[int, ...] = ()


class Chart(CanvasWidget[Plot]):
    def draw(self, canvas: Canvas, plot: Plot) -> None:
        palette = canvas.palette
        canvas.panel(plot.title)
        names = [
            f"{MARKS[series.seat]} {clip(series.name, min(_LABEL_CELLS, canvas.width // 6))}"
            for series in plot.series
        ]
        left = max(map(width_of, names), default=0) + 4
        width = canvas.width - left - 2
        if not plot.series or width < 1:
            return
        height = max((canvas.height - 2 - bool(plot.rounds)) // len(plot.series), 1)
        top = max(canvas.height - 1 - bool(plot.rounds) - height * len(plot.series), 1)
        for place, series in enumerate(plot.series):
            band = Region(
                left, top + place * height, width, height - (height > 2 and len(plot.series) > 1)
            )
            look = palette.players[series.seat]
            canvas.put(2, band.bottom - 1, names[place], palette.badge if series.lit else look)
            _fill(canvas, band, series.values, look)
        steps, axis = len(plot.series[0].values), top + height * len(plot.series)
        for number, step in enumerate(plot.rounds, start=1):
            canvas.put(left + step * width // steps, axis, f"│R{number}", palette.muted)
        free = left
        for step, number in sorted((step, n) for n, step in enumerate(plot.marks, start=1)):
            # Close marks give way, so that none is hidden and 1 and 2 do not read as 12.
            x = max(left + step * width // steps, free)
            x = min(x, canvas.width - 2 * sum(later >= step for later in plot.marks))
            free = canvas.put(x, canvas.height - 1, str(number), palette.badge) + 1


def _fill(canvas: Canvas, band: Region, values: tuple[int, ...], look: str) -> None:
    blocks = _ASCII_EIGHTHS if canvas.palette.ascii else _EIGHTHS
    for x in range(band.width):
        value = values[min(((x + 1) * len(values) - 1) // band.width, len(values) - 1)]
        eighths = round(value / 1000 * band.height * 8)
        for row in range(band.height):
            level = min(max(eighths - row * 8, int(row == 0)), 8)
            ink = look if eighths else canvas.palette.line
            canvas.put(band.x + x, band.bottom - 1 - row, blocks[level], ink)
