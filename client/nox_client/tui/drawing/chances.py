"""Chances in thousandths over time, one band for each player, so that no colour is needed."""

from textual.geometry import Region

from nox_client.language import _, pgettext
from nox_client.sheets.sheet import Chances
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.drawing.palette import MARKS
from nox_client.tui.drawing.phrases import plain

_EIGHTHS, _ASCII_EIGHTHS = " ▁▂▃▄▅▆▇█", " __..--##"
_LABEL_CELLS = 13


def draw_chances(canvas: Canvas, chances: Chances) -> None:
    palette, players, review = canvas.palette, chances.record.players, chances.review
    canvas.panel(_("Chance of winning"))
    cells = min(_LABEL_CELLS, canvas.width // 6)
    names = [f"{MARKS[seat]} {clip(players[seat].name, cells)}" for seat in chances.seats]
    left = max(map(width_of, names)) + 4
    width = canvas.width - left - 2
    if review is None or width < 1:
        return
    height = max((canvas.height - 3) // len(names), 1)
    top = max(canvas.height - 2 - height * len(names), 1)
    for n, (seat, name) in enumerate(zip(chances.seats, names, strict=True)):
        band, look = (
            Region(left, top + n * height, width, height - (height > 2)),
            palette.players[seat],
        )
        canvas.put(2, band.bottom - 1, name, palette.badge if seat == review.seat else look)
        _fill(canvas, band, tuple(row[seat] for row in review.chances), look)
    steps, axis = len(review.chances), top + height * len(names)
    for number, step in enumerate((0, *chances.round_ends[:-1]), start=1):
        label = plain(pgettext("short for round", "R{round}", round=number), palette)
        canvas.put(left + step * width // steps, axis, f"│{label}", palette.muted)
    free, marks = left, [each.turn for each in review.mistakes]
    for step, number in sorted((step, n) for n, step in enumerate(marks, start=1)):
        # Close marks give way, so that none is hidden and 1 and 2 do not read as 12.
        x = max(left + step * width // steps, free)
        x = min(x, canvas.width - 2 * sum(later >= step for later in marks))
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
