"""A terminal emulator's screen as a picture that needs no particular font."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

import pyte

_WIDTH, _HEIGHT, _MARGIN = 9, 19, 12
_BACKGROUND = "10121c"
# Fonts leave gaps between rows, so these are drawn: left, top, width and height of a cell.
_BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
    "─": (0, 0.47, 1, 0.06),
    "━": (0, 0.4, 1, 0.2),
    "│": (0.44, 0, 0.12, 1),
}
_CORNERS = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}


def picture(screen: pyte.Screen) -> str:
    width, height = screen.columns * _WIDTH + 2 * _MARGIN, screen.lines * _HEIGHT + 2 * _MARGIN
    shapes = "\n".join(shape for y in range(screen.lines) for shape in _row(screen, y))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" '
        'xml:space="preserve">\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="#{_BACKGROUND}"/>\n'
        f'<g transform="translate({_MARGIN} {_MARGIN})">\n{shapes}\n</g></svg>\n'
    )


def _row(screen: pyte.Screen, y: int) -> Iterator[str]:
    cells = [screen.buffer[y][x] for x in range(screen.columns)]
    for colour, run in groupby(enumerate(cells), key=lambda each: each[1].bg):
        columns = [x for x, _ in run]
        if colour not in (_BACKGROUND, "default"):
            yield _rectangle(columns[0], y, len(columns), 1, colour)

    def look(each: tuple[int, pyte.screens.Char]) -> tuple[str, bool, str]:
        cell = each[1]
        plain = cell.data.isascii() and cell.data != " "
        return cell.fg, cell.bold, "word" if plain else cell.data

    for (colour, bold, kind), run in groupby(enumerate(cells), key=look):
        columns, characters = zip(*((x, cell.data) for x, cell in run), strict=True)
        if kind in _BLOCKS:
            left, top, width, height = _BLOCKS[kind]
            runs = [(columns[0], len(columns))] if width == 1 else [(x, width) for x in columns]
            yield from (_rectangle(x + left, y + top, w, height, colour) for x, w in runs)
        elif kind in _CORNERS:
            yield _corner(columns[0], y, *_CORNERS[kind], colour)
        elif kind != " ":
            weight = ' font-weight="bold"' if bold else ""
            yield (
                f'<text x="{columns[0] * _WIDTH}" y="{y * _HEIGHT + 15}" fill="#{colour}"{weight} '
                f'textLength="{len(columns) * _WIDTH}">{escape("".join(characters))}</text>'
            )


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x * _WIDTH:g}" y="{y * _HEIGHT:g}" width="{width * _WIDTH:g}" '
        f'height="{height * _HEIGHT:g}" fill="#{colour}" shape-rendering="crispEdges"/>'
    )


def _corner(x: int, y: int, across: int, down: int, colour: str) -> str:
    middle_x, middle_y = (x + 0.5) * _WIDTH, (y + 0.5) * _HEIGHT
    return (
        f'<path d="M{middle_x + across * _WIDTH / 2:g} {middle_y:g}Q{middle_x:g} {middle_y:g} '
        f'{middle_x:g} {middle_y + down * _HEIGHT / 2:g}" fill="none" stroke="#{colour}"/>'
    )
