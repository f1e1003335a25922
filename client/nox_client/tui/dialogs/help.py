"""The rules and the keys."""

from collections.abc import Iterator

from nox_client.tui.dialogs.dialog import Sheet
from nox_client.tui.drawing.canvas import Line
from nox_client.tui.drawing.palette import SHAPES, Palette
from nox_client.tui.keys import key
from nox_client.wording.narration import HOW_TO_PLAY
from nox_protocol.game.cards import NUMBERS

_MARKS = "◆ is the last move, a dot a covered card. d swaps colours, F2 lists keys."
_CREDIT = "Nox is by Steffen Brückner (HUCH!, 2012). This version is unofficial."
Keys = tuple[tuple[str, str], ...]
TABLE_KEYS: Keys = (
    ("1 2 3", "pick a card"),
    ("arrows", "choose where it goes"),
    ("Enter", "play it"),
    ("Esc", "put it back"),
    ("mouse", "click a card, then a place"),
    ("i, s", "the stacks, the score sheet"),
    ("h, c", "a hint, the chat"),
    ("p, q", "pause as host, leave"),
)
REPLAY_KEYS: Keys = (
    ("← →", "a move back, a move on"),
    ("↑ ↓", "a round back, a round on"),
    ("Home", "the first deal"),
    ("End", "the final scores"),
    ("i", "the stacks"),
    ("v, e", "review, export"),
)


class HelpDialog(Sheet):
    HEADING = "How to play Nox"
    BINDINGS = [*Sheet.BINDINGS, key("question_mark,f1", "close")]

    def __init__(self, keys: Keys, seat_code: str | None) -> None:
        super().__init__()
        self._keys = keys
        self._seat_code = seat_code

    def lines(self, palette: Palette) -> Iterator[Line]:
        strong = f"bold {palette.accent}"
        yield [
            (f"{SHAPES[colour]} {colour} {' '.join(map(str, cards))}   ", palette.suit(colour).ink)
            for colour, cards in NUMBERS.items()
        ]
        yield []
        for topic, rule in HOW_TO_PLAY:
            yield [(f"{topic} ", strong), (rule, palette.text)]
        yield []
        half = -(-len(self._keys) // 2)
        for first in range(half):
            yield [
                span
                for name, use in self._keys[first::half]
                for span in ((f"{name:7}", strong), (f"{use:27}", palette.text))
            ]
        yield []
        yield [(_MARKS, palette.muted)]
        if self._seat_code:
            code, use = (self._seat_code, strong), ". It works from any machine."
            yield [("Your secret seat code is ", palette.muted), code, (use, palette.muted)]
        yield [(_CREDIT, palette.muted)]
