"""Sends the terminal only the cells that changed, and of their styles only what differs.

Textual renders each changed row whole, with every widget beneath it, and writes it from its
widget's left edge with every style in full. docs/performance.md has what each piece here saves.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, Compositor
from textual.color import Color
from textual.strip import Strip

from nox_client.tui.widgets.canvas_widget import CanvasWidget

_PLAIN, _BLACK = Style(), Color(0, 0, 0)

Piece = tuple[int, int, Iterable[Segment]]
"""A column, a row, and what to write there."""


class CompactUpdate(ChopsUpdate):
    """A screen update that is cropped to the changed cells and repeats no style."""

    def render_segments(self, console: Console) -> str:
        system = console._color_system or ColorSystem.TRUECOLOR
        output, current = [], _PLAIN
        for x, y, segments in self.pieces():
            output.append(f"\x1b[{y + 1};{x + 1}H")
            for text, style, _ in segments:
                output += _style_change(current, current := style or _PLAIN, system), text
        return "".join(output) + "\x1b[0m"

    def pieces(self) -> Iterator[Piece]:
        for y, first, last in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= last or end <= first:
                    continue
                start, stop = max(first - x, 0), min(last, end) - x
                if len(strip.text) != strip.cell_length:
                    # A cut could fall inside a wide character.
                    start, stop = 0, end - x
                yield x + start, y, strip.crop(start, stop)


class _CanvasUpdate(CompactUpdate):
    """A screen update whose pieces come straight from canvases."""

    def __init__(self, pieces: list[Piece]) -> None:
        super().__init__([], [], [])
        self._pieces = pieces

    def pieces(self) -> Iterator[Piece]:
        return iter(self._pieces)


class CanvasCompositor(Compositor):
    """A compositor that copies changed cells from canvases, without rendering their widgets."""

    def render_partial_update(self) -> ChopsUpdate | None:
        if not (pieces := self._from_canvases()):
            return super().render_partial_update()
        self._dirty_regions.clear()
        return _CanvasUpdate(pieces)

    def _from_canvases(self) -> list[Piece] | None:
        """The changed pieces, or None if any of them is not on a canvas that is in front."""
        canvas_of = cache(lambda widget: (widget.canvas, widget.app.get_line_filters()))
        layers, cuts = self.layers_visible, self.cuts
        pieces: list[Piece] = []
        for y, first, last in self._regions_to_spans(self._dirty_regions):
            for left, right in pairwise(cuts[y]) if 0 <= y < len(cuts) else ():
                if left >= last or right <= first:
                    continue
                there = (each for each in layers[y] if each[1].x <= left < each[1].right)
                widget, _, at = next(there, (None, None, self.size.region))
                if not isinstance(widget, CanvasWidget):
                    return None
                canvas, filters = canvas_of(widget)
                if canvas.size != at.size:
                    return None
                start, stop = max(left, first) - at.x, min(right, last) - at.x
                row = canvas.rows[y - at.y]
                # An empty cell is the right half of a wide character.
                start -= start > left - at.x and not row[start][0]
                stop += stop < right - at.x and not row[stop][0]
                segments = canvas.segments(y - at.y, start, stop)
                for line_filter in filters:
                    segments = line_filter.apply(segments, _BLACK)
                pieces.append((at.x + start, y, segments))
        return pieces


@lru_cache(maxsize=2048)
def _style_change(old: Style, new: Style, system: ColorSystem) -> str:
    """The escape sequence that turns the terminal's `old` style into `new`."""
    pairs = (old.color, new.color), (old.bgcolor, new.bgcolor)
    if str(old.without_color) != str(new.without_color) or any(a and not b for a, b in pairs):
        return f"\x1b[0;{Strip.render_ansi(new, system)}m"
    ink, paper = (b if a != b else None for a, b in pairs)
    codes = Strip.render_ansi(Style(color=ink, bgcolor=paper), system)
    return f"\x1b[{codes}m" if codes else ""
