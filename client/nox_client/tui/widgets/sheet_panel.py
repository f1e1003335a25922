"""Draws a sheet that is only read: its rows, and its figure."""

from textual.geometry import Region

from nox_client.sheets.sheet import Chances, Podium, Sheet, Trend
from nox_client.tui.drawing.canvas import Canvas, line_width
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.drawing.chances import draw_chances
from nox_client.tui.drawing.grid import grid, grid_with_titles
from nox_client.tui.drawing.lettering import large
from nox_client.tui.drawing.lines import Curve, draw_curves
from nox_client.tui.drawing.phrases import spans
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.game.cards import Colour

_PODIUM_ROWS = 7
_NARROWEST_COLUMN, _WIDEST_COLUMN = 8, 76
_STEPS = ((1, Colour.BLUE), (0, Colour.ORANGE), (2, Colour.GREEN))
"""From the left: the index in the standings."""


class SheetPanel(CanvasWidget[Sheet]):
    def draw(self, canvas: Canvas, sheet: Sheet) -> None:
        area, figure, rows = canvas.size.region, sheet.figure, len(sheet.rows) or bool(sheet.empty)
        if isinstance(figure, Podium) and area.height >= _PODIUM_ROWS + 3:
            top, area = area.split_horizontal(
                max(_PODIUM_ROWS, min(area.height - rows - 2, area.height // 2))
            )
            _draw_podium(canvas, top, figure)
        elif isinstance(figure, Trend | Chances):
            area, below = area.split_horizontal(rows and rows + 2)
            tile = Canvas(below.size, canvas.palette)
            _draw_trend(tile, figure) if isinstance(figure, Trend) else draw_chances(tile, figure)
            canvas.paste(below, tile)
        if area.height:
            tile = Canvas(area.size, canvas.palette)
            draw_rows(tile, sheet)
            canvas.paste(area, tile)


def _draw_trend(canvas: Canvas, trend: Trend) -> None:
    curve = Curve(trend.values, canvas.palette.accent, "•")
    draw_curves(canvas, canvas.panel(trend.title), [curve], trend.low, trend.high, trend.wording)
    if trend.dates:
        ends = (trend.dates[0], trend.dates[-1])
        first, last = (
            spans((" ", date, " "), canvas.palette, canvas.palette.muted) for date in ends
        )
        canvas.write(2, canvas.height - 1, first)
        canvas.write_right(canvas.width - 2, canvas.height - 1, last)


def _draw_podium(canvas: Canvas, area: Region, podium: Podium) -> None:
    palette, width = canvas.palette, min(area.width // 3, 26)
    left, rise = (area.width - 3 * width) // 2, max((area.height - 5) // 3, 1)
    for column, (index, colour) in enumerate(_STEPS):
        for place, whole_name in podium.places[index : index + 1]:
            height, face = 3 + rise * (3 - place), palette.suit(colour).face
            step = Region(left + column * width, area.bottom - height, width - 1, height)
            canvas.fill(step, face)
            for y, row in enumerate(
                large(str(place), palette.ascii), start=step.y + (height - 2) // 2
            ):
                canvas.put_blocks(step.x, y, row.center(step.width), face)
            name = clip(whole_name, step.width)
            look = f"bold {palette.accent if place == 1 else palette.text}"
            canvas.put(step.x + (step.width - width_of(name)) // 2, step.y - 1, name, look)


def draw_rows(canvas: Canvas, sheet: Sheet) -> None:
    """In as many columns as it takes."""
    area, palette = canvas.panel(sheet.title), canvas.palette
    if not sheet.rows or area.height < 1:
        canvas.write(2, 1, spans(sheet.empty, palette, palette.muted), area.right)
        return
    titled = area.height > 1 and any(column.title for column in sheet.columns)
    area = area.shrink((titled, 0, 0, 0))
    needed = -(-len(sheet.rows) // area.height)
    for columns in range(min(needed, max(area.width // _NARROWEST_COLUMN, 1)), 0, -1):
        room = (area.width + 2) // columns - 2
        lines = (grid_with_titles if titled else grid)(sheet, room, palette)
        if (longest := max(map(line_width, lines))) <= room:
            break
    titles = lines.pop(0) if titled else []
    both = list(zip(sheet.rows, lines, strict=True))
    shown = both[: columns * area.height]
    # However many there are, the reader finds their own line.
    shown[-1:] = [each for each in both[len(shown) :] if each[0].tone == "accent"][:1] or shown[-1:]
    rows, width = -(-len(shown) // columns), min((area.width + 2) // columns, _WIDEST_COLUMN)
    step = min(area.height // rows, 2)
    left = area.x + (area.width + 2 - columns * width) // 2
    top = area.y + (area.height - (rows - 1) * step - 1) // 2
    for n, (row, line) in enumerate(shown):
        x, y, bar = left + n // rows * width, top + n % rows * step, width - longest - 3
        canvas.write(x, y, line, x + width - 2)
        canvas.write(x, top - 1, titles, x + width - 2)
        if row.share is not None and bar > 0:
            canvas.put(x + longest + 1, y, "─" * bar, palette.line)
            canvas.put(x + longest + 1, y, "━" * round(bar * row.share), getattr(palette, row.tone))
