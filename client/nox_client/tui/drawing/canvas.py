"""A grid of styled cells, and the places on it that answer to the mouse."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import is_not, itemgetter

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from nox_client.language import Words
from nox_client.tui.drawing.cells import cells_of, width_of
from nox_client.tui.drawing.palette import Palette, style

Span = tuple[str, str]
"""Text and its style. Text is never parsed as markup."""
Line = Sequence[Span]

# Changed cells are ones. Moving the cursor costs about as many bytes as eight unchanged cells.
# A pattern that begins with a plain byte is searched for twice as fast.
_RUN = re.compile(rb"\x01\x01*(?:\x00{1,7}\x01+)*")


def line_width(line: Line) -> int:
    return sum(width_of(text) for text, _ in line)


class Canvas:
    def __init__(self, size: Size, palette: Palette, rows: list[list[Span]] | None = None) -> None:
        self.size = size
        self.width, self.height = size
        self.palette = palette
        blank = [_cell(" ", "")] * size.width
        self.rows = rows or [blank[:] for _ in range(size.height)]
        self.strips: dict[int, Strip] = {}
        """Rows in the form in which they were last handed to Textual."""
        self._hotspots: list[tuple[Region, Message]] = []

    def copy(self) -> "Canvas":
        return Canvas(self.size, self.palette, [*map(list, self.rows)])

    def put(self, x: int, y: int, text: str, look: str = "") -> int:
        """Draw what fits. Returns the column after the text."""
        cells = _in_look(cells_of(text), look)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            self.rows[y][start:end] = cells[start - x : end - x]
        return x + len(cells)

    def put_blocks(self, x: int, y: int, text: str, look: str) -> None:
        """For large lettering. Many fonts leave a gap between rows, which the background fills."""
        ink = style(look).color
        solid = f"{look} on {ink.name}" if ink and ink.triplet else look
        for full, run in groupby(text, key="█".__eq__):
            x = self.put(x, y, "".join(run), solid if full else look)

    def write(self, x: int, y: int, line: Line, right: int | None = None) -> int:
        """Like `put`, but ends in an ellipsis rather than reach the column `right`."""
        right = self.width if right is None else right
        cells = [cell for text, look in line for cell in _in_look(cells_of(text), look)]
        if len(cells) > right - x:
            cells = [*cells[: max(right - x - 1, 0)], _cell("…", self.palette.muted)]
        if 0 <= y < self.height and x >= 0:
            fitting = cells[: max(self.width - x, 0)]
            self.rows[y][x : x + len(fitting)] = fitting
        return x + len(cells)

    def write_right(self, right: int, y: int, line: Line) -> int:
        """Returns the column where the line starts."""
        x = max(right - line_width(line), 0)
        self.write(x, y, line, right)
        return x

    def centre(self, y: int, line: Line) -> None:
        self.write(max((self.width - line_width(line)) // 2, 0), y, line)

    def paste(self, at: Region, tile: "Canvas") -> None:
        x, y, width, height = at
        left, top, right = max(x, 0), max(y, 0), min(x + width, self.width)
        if left < right and y + height > 0:
            for row, cells in zip(self.rows[top : y + height], tile.rows[top - y :], strict=False):
                row[left:right] = cells[left - x : right - x]

    def fill(self, region: Region, look: str, texture: str = " ") -> None:
        for y in region.line_range:
            self.put(region.x, y, texture * region.width, look)

    def box(self, region: Region, look: str, edges: str = "╭╮╰╯─│") -> None:
        x, y, width, height = region
        across = edges[4] * (width - 2)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, edges[5], look)
            self.put(x + width - 1, row, edges[5], look)
        self.put(x, y, edges[0] + across + edges[1], look)
        self.put(x, y + height - 1, edges[2] + across + edges[3], look)

    def panel(self, title: Words, look: str | None = None, at: Region | None = None) -> Region:
        """A titled border, by default around the whole canvas. Returns the room inside it."""
        at = self.size.region if at is None else at
        self.box(at, look or self.palette.line)
        text = self.palette.language.plain(title)
        self.write(at.x + 2, at.y, [(f" {text} ", look or self.palette.muted)], at.right - 2)
        return at.shrink((1, 2, 1, 2))

    def hotspot(self, region: Region, meaning: Message) -> None:
        """A click there posts a copy of `meaning`, which is a dataclass."""
        self._hotspots.append((region, meaning))

    def meaning_at(self, x: int, y: int) -> Message | None:
        hits = (meaning for region, meaning in reversed(self._hotspots) if region.contains(x, y))
        return next(hits, None)

    def changes_since(self, old: "Canvas") -> list[tuple[int, int, int]]:
        """The row, start and stop of each stretch that differs. None cuts a wide character."""
        changes = []
        for y, (before, row) in enumerate(zip(old.rows, self.rows, strict=True)):
            for run in _RUN.finditer(bytearray(map(is_not, before, row))) if before != row else ():
                start, stop = run.span()
                # An empty cell is the right half of a wide character.
                start -= start > 0 and not row[start][0]
                stop += stop < self.width and not row[stop][0]
                changes.append((y, start, stop))
        return changes

    def strip(self, y: int) -> Strip:
        return Strip(segments_of(self.rows[y], self.palette.background), self.width)


@lru_cache(maxsize=8192)
def _cell(character: str, look: str) -> Span:
    """Equal cells are one object, so that two canvases are quick to compare."""
    return character, look


@lru_cache(maxsize=1024)
def _in_look(characters: tuple[str, ...], look: str) -> tuple[Span, ...]:
    return tuple(_cell(character, look) for character in characters)


def segments_of(row: Line, background: str) -> list[Segment]:
    runs: list[Span] = []
    for look, cells in groupby(_whole_characters(row), key=itemgetter(1)):
        text = "".join(map(itemgetter(0), cells))
        # Each change of style costs dozens of bytes, and a space looks the same in any ink.
        if runs and _is_ink(look) and _is_ink(runs[-1][1]):
            earlier, ink = runs[-1]
            if ink == look or text.isspace() or earlier.isspace():
                runs[-1] = earlier + text, ink if text.isspace() else look
                continue
        runs.append((text, look))
    return [Segment(text, style(f"on {background}", look or "none")) for text, look in runs]


@cache
def _is_ink(look: str) -> bool:
    parsed = style(look or "none")
    return not (parsed.bgcolor or parsed.reverse or parsed.underline)


def _whole_characters(row: Line) -> Line:
    """Blank each wide character that lost a half, so that the columns after it stay put."""
    if all(width_of(cell) == 1 for cell in set(map(itemgetter(0), row))):
        return row
    mended = list(row)
    for x, (cell, look) in enumerate(row):
        lost_left = not cell and (x == 0 or width_of(row[x - 1][0]) < 2)
        lost_right = width_of(cell) == 2 and (x + 1 == len(row) or bool(row[x + 1][0]))
        if lost_left or lost_right:
            mended[x] = (" ", look)
    return mended
