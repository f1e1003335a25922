"""Series of values as lines on one pair of axes."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from nox_client.language import Words
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import width_of


class Curve(NamedTuple):
    values: Sequence[int]
    look: str
    mark: str
    """Drawn at its end, and at each value if they are far enough apart."""


def draw_curves(
    canvas: Canvas,
    area: Region,
    curves: Sequence[Curve],
    low: int,
    high: int,
    label: Callable[[int], Words] = str,
) -> Region:
    """Later curves lie on top. Returns the part of `area` that is right of the scale."""
    top, bottom = (canvas.palette.language.plain(label(value)) for value in (high, low))
    scale = max(width_of(top), width_of(bottom)) + 1
    plot = Region(area.x + scale, area.y, area.width - scale, area.height)
    canvas.write_right(plot.x - 1, area.y, [(top, canvas.palette.muted)])
    canvas.write_right(plot.x - 1, area.bottom - 1, [(bottom, canvas.palette.muted)])
    marks = []
    for curve in curves if plot.width > 1 else ():
        steps = max(len(curve.values) - 1, 1)
        values = (_at(curve.values, x * steps / (plot.width - 1)) for x in range(plot.width))
        rise = (plot.height - 1) / max(high - low, 1)
        rows = [plot.bottom - 1 - round((value - low) * rise) for value in values]
        for x, before, y in zip(plot.column_range, [rows[0], *rows], rows, strict=False):
            for between in range(min(before, y) + 1, max(before, y)):
                canvas.put(x, between, "│", curve.look)
            canvas.put(x, before, "─" if y == before else "╯" if y < before else "╮", curve.look)
            if y != before:
                canvas.put(x, y, "╭" if y < before else "╰", curve.look)
        for step in range(1, steps + 1) if plot.width >= 4 * steps else [steps]:
            x = round(step * (plot.width - 1) / steps)
            marks.append((plot.x + x, rows[x], curve))
    # Over all the lines, and side by side where they meet.
    crowding = Counter[tuple[int, int]]()
    for x, y, curve in reversed(marks):
        canvas.put(x - crowding[x, y], y, curve.mark, f"bold {curve.look}")
        crowding[x, y] += 1
    return plot


def _at(values: Sequence[int], place: float) -> float:
    index = min(int(place), len(values) - 1)
    following = values[min(index + 1, len(values) - 1)]
    return values[index] + (following - values[index]) * (place - index)
