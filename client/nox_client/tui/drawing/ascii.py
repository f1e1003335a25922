"""Turns the symbols that are drawn, or all that is drawn, into ASCII, cell for cell."""

import re

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from nox_client.terminal import ascii_letter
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
    def __init__(self, *, letters: bool) -> None:
        super().__init__()
        self._letters = letters

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment(self._plain(each.text), *each[1:])
            for each in segments
        ]

    def _plain(self, text: str) -> str:
        # A symbol in somebody's chat is as wide as one of ours.
        text = _OTHER_SYMBOLS.sub("?", text.translate(_TABLE))
        if not self._letters:
            return text
        return "".join(ascii_letter(cell[:1] or "?") for cell in cells_of(text))
