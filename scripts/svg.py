"""A terminal emulator's screen as a picture or an animation that needs no particular font."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate, groupby
from typing import NamedTuple

import pyte
from pyte.screens import Char

# Even, so that half a cell is whole pixels.
_WIDTH, _HEIGHT, _MARGIN = 10, 20, 12
# Fonts leave gaps between cells, so blocks and lines are drawn. The index of a block has a bit
# for each quarter: top left, top right, bottom left, bottom right.
_QUARTERS = {block: bits for bits, block in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")}
_EIGHTHS = {block: height for height, block in enumerate("▁▂▃▄▅▆▇", start=1)}
# From the top left of the cell.
_STROKES = {
    "│": "m5.5 0v20",
    "╭": "m5.5 20v-5q0-4.5 4.5-4.5",
    "╮": "m5.5 20v-5q0-4.5-4.5-4.5h-1",
    "╰": "m5.5 0v6q0 4.5 4.5 4.5",
    "╯": "m5.5 0v6q0 4.5-4.5 4.5h-1",
    "┌": "m5.5 20v-9.5h4.5",
    "┐": "m5.5 20v-9.5h-5.5",
    "└": "m5.5 0v10.5h4.5",
    "┘": "m5.5 0v10.5h-5.5",
}
_PAPER, _BLOCK, _STROKE, _TEXT = range(4)


class _Shape(NamedTuple):
    layer: int
    colour: str
    source: str
    """Path data, or for text a whole element."""


class Frame(NamedTuple):
    columns: int
    lines: int
    background: str
    shapes: frozenset[_Shape]

    @staticmethod
    def of(screen: pyte.Screen) -> "Frame":
        rows = [
            [_upright(screen.buffer[y][x]) for x in range(screen.columns)]
            for y in range(screen.lines)
        ]
        background = Counter(cell.bg for row in rows for cell in row).most_common(1)[0][0]
        shapes = (shape for y, row in enumerate(rows) for shape in _row(row, y, background))
        return Frame(screen.columns, screen.lines, background, frozenset(shapes))


def picture(screen: pyte.Screen) -> str:
    frame = Frame.of(screen)
    return _document(frame, _elements(frame.shapes))


def animation(film: Sequence[tuple[Frame, float]], poster: Frame) -> str:
    """A loop of frames, each with its seconds. `poster` is shown where nothing may move.

    Each shape is written once, in a group with all that come and go at the same times.
    """
    *starts, length = 0.0, *accumulate(seconds for _, seconds in film)
    groups: dict[tuple[bool, tuple[bool, ...]], list[_Shape]] = defaultdict(list)
    for shape in sorted(frozenset().union(*(frame.shapes for frame, _ in film))):
        shown = (shape in poster.shapes, *(shape in frame.shapes for frame, _ in film))
        groups[shape.layer == _PAPER, shown].append(shape)
    names: dict[tuple[bool, ...], str] = {}
    body = []
    for (_, shown), shapes in groups.items():
        name = names.setdefault(shown, f"k{len(names)}")
        hidden = "" if shown[0] else ' visibility="hidden"'
        body.append(f'<g class="{name}"{hidden}>{_elements(shapes)}</g>')
    rules = [f"g{{animation:{length:.2f}s step-end infinite}}"]
    for (_, *shown), name in names.items():
        steps = "".join(
            f"{100 * start / length:.4g}%{{visibility:{'visible' if now else 'hidden'}}}"
            for start, before, now in zip(
                [*starts, length], [None, *shown[:-1], None], [*shown, shown[-1]], strict=True
            )
            if now != before
        )
        rules.append(f".{name}{{animation-name:{name}}}@keyframes {name}{{{steps}}}")
    style = ["<style>@media (prefers-reduced-motion:no-preference){", *rules, "}</style>"]
    return _document(poster, "\n".join([*style, *body]))


def _document(frame: Frame, body: str) -> str:
    width, height = frame.columns * _WIDTH + 2 * _MARGIN, frame.lines * _HEIGHT + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.6" '
        'xml:space="preserve">\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="{_css(frame.background)}"/>\n'
        f'<g transform="translate({_MARGIN} {_MARGIN})">\n{body}\n</g></svg>\n'
    )


def _elements(shapes: Iterable[_Shape]) -> str:
    elements = []
    for (layer, colour), alike in groupby(sorted(shapes), key=lambda shape: shape[:2]):
        source = "".join(shape.source for shape in alike)
        if layer == _STROKE:
            source = f'<path fill="none" stroke="{_css(colour)}" d="{source}"/>'
        elif layer != _TEXT:
            source = f'<path fill="{_css(colour)}" shape-rendering="crispEdges" d="{source}"/>'
        elements.append(source)
    return "\n".join(elements)


def _css(colour: str) -> str:
    return "#121212" if colour == "default" else f"#{colour}"


def _upright(cell: Char) -> Char:
    cell = cell._replace(fg="e4e4e4") if cell.fg == "default" else cell
    return cell._replace(fg=cell.bg, bg=cell.fg) if cell.reverse else cell


def _row(cells: list[Char], line: int, background: str) -> Iterator[_Shape]:
    y = line * _HEIGHT
    for colour, x, width in _runs([cell.bg for cell in cells], _WIDTH):
        if colour != background:
            yield _Shape(_PAPER, colour, _rectangle(x, y, width, _HEIGHT))
    for top, bits in (y, (1, 2)), (y + _HEIGHT // 2, (4, 8)):
        inks = [c.fg if _QUARTERS.get(c.data, 0) & bit else "" for c in cells for bit in bits]
        for colour, x, width in _runs(inks, _WIDTH // 2):
            yield _Shape(_BLOCK, colour, _rectangle(x, top, width, _HEIGHT // 2))

    def look(each: tuple[int, Char]) -> tuple[str, bool, str]:
        cell = each[1]
        return cell.fg, cell.bold, "word" if "!" <= cell.data <= "~" else cell.data

    for (colour, bold, kind), run in groupby(enumerate(cells), key=look):
        lefts, characters = zip(*((x * _WIDTH, cell.data) for x, cell in run), strict=True)
        x, width = lefts[0], len(lefts) * _WIDTH
        if kind in _QUARTERS or kind in ("", "\u2800"):
            continue
        if kind in _EIGHTHS:
            height = _HEIGHT * _EIGHTHS[kind] // 8
            yield _Shape(_BLOCK, colour, _rectangle(x, y + _HEIGHT - height, width, height))
        elif kind == "━":
            yield _Shape(_BLOCK, colour, _rectangle(x, y + 8, width, 5))
        elif kind == "─":
            yield _Shape(_STROKE, colour, f"M{x} {y + 10.5}h{width}")
        elif kind in _STROKES:
            yield from (_Shape(_STROKE, colour, f"M{left} {y}{_STROKES[kind]}") for left in lefts)
        else:
            weight = ' font-weight="bold"' if bold else ""
            yield _Shape(
                _TEXT,
                colour,
                f'<text x="{x}" y="{y + 16}" fill="{_css(colour)}"{weight} '
                f'textLength="{width}">{escape("".join(characters))}</text>',
            )


def _runs(colours: list[str], step: int) -> Iterator[tuple[str, int, int]]:
    """Each stretch of one colour, with its left edge and its width."""
    x = 0
    for colour, run in groupby(colours):
        width = len(list(run)) * step
        if colour:
            yield colour, x, width
        x += width


def _rectangle(x: int, y: int, width: int, height: int) -> str:
    return f"M{x} {y}h{width}v{height}h-{width}z"
