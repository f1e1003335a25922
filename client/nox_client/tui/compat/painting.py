"""Sends the terminal only the cells that changed, and of their styles only what differs.

Textual renders each changed row whole, with every widget beneath it, and writes it from its
widget's left edge with every style in full. docs/performance.md has what each piece here saves.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rich.color import ColorSystem
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, Compositor
from textual._context import active_app
from textual.color import Color
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import NULL_REGION, Region
from textual.strip import Strip
from textual.widget import Widget

from nox_client.tui.drawing.canvas import Canvas, Span, segments_of

_PLAIN, _BLACK = Style(), Color(0, 0, 0)


class _Written(NamedTuple):
    """Text with the changes of style within it, and the styles at its two ends."""

    first: Style
    text: str
    last: Style


_Piece = tuple[int, int, _Written]
"""A column, a row, and what to write there."""
_Change = tuple[Widget, Canvas, Region, int, int, int]
"""A widget, its canvas and its place, and a row of the canvas with a start and a stop."""


class CompactUpdate(ChopsUpdate):
    """A screen update that is cropped to the changed cells and repeats no style."""

    def render_segments(self, console: Console) -> str:
        system = console._color_system or ColorSystem.TRUECOLOR
        output, current = [], _PLAIN
        for x, y, (first, text, last) in self.pieces(system):
            output.append(f"\x1b[{y + 1};{x + 1}H{_style_change(current, first, system)}{text}")
            current = last
        return "".join(output) + "\x1b[0m"

    def pieces(self, system: ColorSystem) -> Iterator[_Piece]:
        for y, first, last in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= last or end <= first:
                    continue
                start, stop = max(first - x, 0), min(last, end) - x
                if len(strip.text) != strip.cell_length:
                    # A cut could fall inside a wide character.
                    start, stop = 0, end - x
                if segments := list(strip.crop(start, stop)):
                    yield x + start, y, _written(segments, system)


class _CanvasUpdate(CompactUpdate):
    """A screen update whose pieces come straight from canvases."""

    def __init__(self, changes: list[_Change]) -> None:
        super().__init__([], [], [])
        self._changes = changes

    def pieces(self, system: ColorSystem) -> Iterator[_Piece]:
        # That filter changes none of a palette's colours.
        every = active_app.get().get_line_filters()
        filters = tuple(each for each in every if not isinstance(each, ANSIToTruecolor))
        for _, canvas, at, y, start, stop in self._changes:
            cells, background = tuple(canvas.rows[y][start:stop]), canvas.palette.background
            yield at.x + start, at.y + y, _cells_written(cells, background, filters, system)


class Painted(Widget):
    """A widget that shows a canvas and nothing else."""

    @property
    def canvas(self) -> Canvas:
        raise NotImplementedError

    def refresh_since(self, old: Canvas) -> None:
        """Have the next frame show how the canvas differs from `old`, which is of its size."""
        screen = self.screen
        if screen is self.app.screen and isinstance(screen._compositor, CanvasCompositor):
            screen._compositor.outdated.setdefault(self, old)
            screen._dirty_widgets.add(self)
            screen.check_idle()
        elif changes := self.canvas.changes_since(old):
            self.refresh(*(Region(start, y, stop - start, 1) for y, start, stop in changes))


class CanvasCompositor(Compositor):
    """A compositor that copies changed cells from canvases, without rendering their widgets."""

    def __init__(self) -> None:
        super().__init__()
        self.outdated: dict[Painted, Canvas] = {}
        """What the terminal still shows of each widget that has changed."""

    def render_update(self, full: bool = False, *rest: Any, **named: Any) -> RenderableType | None:
        # During a batch Textual would render the changes, drop them, and then show half a screen.
        if active_app.get()._batch_count:
            return None
        outdated, self.outdated = self.outdated, {}
        changes = [each for widget, old in outdated.items() for each in self._changes(widget, old)]
        if changes and not (full or self._dirty_regions) and all(map(self._is_in_front, changes)):
            return _CanvasUpdate(changes)
        self._dirty_regions.update(
            Region(at.x + start, at.y + y, stop - start, 1).intersection(self.size.region)
            for _, _, at, y, start, stop in changes
        )
        return super().render_update(full, *rest, **named)

    def _changes(self, widget: Painted, old: Canvas) -> list[_Change]:
        at, _ = self.visible_widgets.get(widget, (NULL_REGION, None))
        # One that has been hidden or resized meanwhile is drawn anew with the layout.
        if not at.size == old.size == (canvas := widget.canvas).size:
            return []
        return [(widget, canvas, at, *each) for each in canvas.changes_since(old)]

    def _is_in_front(self, change: _Change) -> bool:
        widget, _, at, y, start, stop = change
        left, right, layers = at.x + start, at.x + stop, self.layers_visible
        for other, (x, _, width, _), _ in layers[at.y + y] if 0 <= at.y + y < len(layers) else ():
            if x < right and left < x + width:
                return other is widget and x <= left and right <= x + width
        return False


@lru_cache(maxsize=1024)
def _cells_written(
    cells: tuple[Span, ...], background: str, filters: tuple[LineFilter, ...], system: ColorSystem
) -> _Written:
    segments = segments_of(cells, background)
    for line_filter in filters:
        segments = line_filter.apply(segments, _BLACK)
    return _written(segments, system)


def _written(segments: list[Segment], system: ColorSystem) -> _Written:
    current = first = segments[0].style or _PLAIN
    output = [segments[0].text]
    for text, style, _ in segments[1:]:
        output += _style_change(current, current := style or _PLAIN, system), text
    return _Written(first, "".join(output), current)


@lru_cache(maxsize=2048)
def _style_change(old: Style, new: Style, system: ColorSystem) -> str:
    """The escape sequence that turns the terminal's `old` style into `new`."""
    pairs = (old.color, new.color), (old.bgcolor, new.bgcolor)
    if str(old.without_color) != str(new.without_color) or any(a and not b for a, b in pairs):
        return f"\x1b[0;{Strip.render_ansi(new, system)}m"
    ink, paper = (b if a != b else None for a, b in pairs)
    codes = Strip.render_ansi(Style(color=ink, bgcolor=paper), system)
    return f"\x1b[{codes}m" if codes else ""
