"""Lays a sheet's rows out in columns."""

from collections.abc import Sequence

from nox_client.language import Who, Words
from nox_client.sheets.sheet import Column, Row, Sheet
from nox_client.tui.drawing.canvas import Line, Span, line_width
from nox_client.tui.drawing.cells import clip
from nox_client.tui.drawing.palette import MARKS, Palette
from nox_client.tui.drawing.phrases import spans

_GAP = 2
_NAME_CELLS = range(20, 1, -1)
_SHORTEST_NAME_CELLS = 8
_LAST_COLUMN_CELLS = 24
"""Other columns give way to this much of the last one, whose end may be cut off."""


def grid(sheet: Sheet, width: int, palette: Palette) -> list[Line]:
    """A line for each row. Columns that do not fit are left out, by their rank."""
    return _aligned(_cells(sheet, palette), sheet.columns, width)


def grid_with_titles(sheet: Sheet, width: int, palette: Palette) -> list[Line]:
    """Names in the titles are cut as short as it takes."""
    if not any(column.title for column in sheet.columns):
        return grid(sheet, width, palette)
    rows = _cells(sheet, palette)
    for names in _NAME_CELLS:
        titles = [_marked(each.title, palette, palette.muted, names, "") for each in sheet.columns]
        lines = _aligned([titles, *rows], sheet.columns, width)
        if max(map(line_width, lines)) <= width:
            break
    return lines


def _cells(sheet: Sheet, palette: Palette) -> list[list[Line]]:
    return [
        [_marked(cell, palette, _look(row, palette)) for cell in row.cells] for row in sheet.rows
    ]


def _marked(cell: Words, palette: Palette, look: str, names: int = 40, gap: str = " ") -> Line:
    """A cell that starts with a player has their mark."""
    line = spans(cell, palette, look, names)
    match next(palette.language.parts(cell), None):
        case Who(seat=int(seat)):
            return [(MARKS[seat] + gap, palette.players[seat]), *line]
    return line


def _look(row: Row, palette: Palette) -> str:
    return f"bold {palette.accent}" if row.tone == "accent" else str(getattr(palette, row.tone))


def _clipped(line: Line, width: int) -> Line:
    if line_width(line) <= width:
        return line
    return [(clip("".join(text for text, _look in line), width), line[0][1])]


def _aligned(rows: Sequence[Sequence[Line]], columns: Sequence[Column], width: int) -> list[Line]:
    # The last cell of a short row spans the rest, and so widens no column.
    measured = [row if len(row) == len(columns) else row[:-1] for row in rows]
    widths = {
        n: most
        for n in range(len(columns))
        if (most := max((line_width(row[n]) for row in measured if n < len(row)), default=0))
    }
    spill = max(widths.get(len(columns) - 1, 0) - _LAST_COLUMN_CELLS, 0)
    while widths and sum(widths.values()) - spill + _GAP * (len(widths) - 1) > width:
        if not columns[spare := max(widths, key=lambda n: columns[n].rank)].rank:
            break
        del widths[spare]
    words = [n for n in widths if not columns[n].right]
    if words and columns[-1].right:
        # Better a name cut short than a figure.
        excess = sum(widths.values()) + _GAP * (len(widths) - 1) - width
        widest = max(words, key=widths.__getitem__)
        widths[widest] -= max(min(excess, widths[widest] - _SHORTEST_NAME_CELLS), 0)
    lines: list[Line] = []
    for row, cells in zip(rows, measured, strict=True):
        line: list[Span] = []
        for n, whole in enumerate(cells):
            if n in widths:
                cell = _clipped(whole, widths[n])
                padding = (" " * (widths[n] - line_width(cell)), "")
                line += [
                    *([padding, *cell] if columns[n].right else [*cell, padding]),
                    (" " * _GAP, ""),
                ]
        line += [span for cell in row[len(cells) :] for span in cell]
        while line and not line[-1][0].strip():
            line.pop()
        lines.append(line)
    return lines
