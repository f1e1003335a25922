"""Turns all that is drawn into ASCII, cell for cell."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from nox_client.terminal import ascii_letter
from nox_client.tui.drawing.cells import cells_of

_LOOKALIKES = {
    "╭╮╰╯┌┐└┘": "+",
    "─": "-",
    "━": "=",
    "│": "|",
    "█▀▄▁▂▃▅▆▇": "#",
    "▐→": ">",
    "▌←": "<",
    "↑": "^",
    "↓": "v",
    "·": ".",
    "•◆": "*",
    "…": "~",
    "×": "x",
    "●": "b",
    "■": "g",
    "▲": "o",
}
_TABLE = {drawn: plain for kind, plain in _LOOKALIKES.items() for drawn in kind}


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment(_plain(each.text), each.style, each.control)
            for each in segments
        ]


def _plain(text: str) -> str:
    cells = (cell[:1] or "?" for cell in cells_of(text))
    return "".join(_TABLE.get(cell) or ascii_letter(cell) for cell in cells)
