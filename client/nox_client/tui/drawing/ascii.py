"""Turns symbols, and letters that the terminal lacks, into ASCII, cell for cell."""

import re
from itertools import pairwise

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from nox_client.terminal import shown_as
from nox_client.tui.drawing.cells import cells_of

_LOOKALIKES = {
    "╭╮╰╯┌┐└┘": "+",
    "─╌": "-",
    "━": "=",
    "│╎": "|",
    "█▀▄▁▂▃▅▆▇": "#",
    "−": "-",
    "✓": "+",
    "░": ":",
    "★": "*",
    "♥": "&",
    "♪": "$",
    "♠": "^",
    "✚": "%",
    "♣": "@",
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
_TABLE = {ord(drawn): plain for kind, plain in _LOOKALIKES.items() for drawn in kind}
_OTHER_SYMBOLS = re.compile("[─-◼]")


class AsciiFilter(LineFilter):
    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment(self._plain(each.text), *each[1:])
            for each in segments
        ]

    def _plain(self, text: str) -> str:
        # A symbol in somebody's chat is as wide as one of ours.
        text = _OTHER_SYMBOLS.sub("?", text.translate(_TABLE))
        if self._encoding == "utf-8":
            return text
        shown = [shown_as(cell[0], self._encoding) if cell else "" for cell in cells_of(text)]
        # A wide letter that is lacking leaves its second cell to be filled.
        return "".join(now or "?" * before.isascii() for before, now in pairwise(["", *shown]))
