"""The rules and the keys."""

from collections.abc import Iterator

from nox_client import browser
from nox_client.tui.dialogs.dialog import Sheet
from nox_client.tui.drawing.canvas import Line
from nox_client.tui.drawing.palette import SHAPES, Palette
from nox_client.tui.keys import key
from nox_client.wording.narration import HOW_TO_PLAY
from nox_protocol.game.cards import NUMBERS

_MARKS = "A mark on a card says who has just played it; a dot is a card under it."
_MORE = "A comma opens the settings, k shows your seat code, F2 lists every command."
_TOUCH = "Tap a card, then its place, then play. Or drag the card onto the place."
_CREDIT = "Nox is by Steffen Brückner (HUCH!, 2012). This version is unofficial."
Keys = tuple[tuple[str, str], ...]
TABLE_KEYS: Keys = (
    ("1 2 3", "pick a card"),
    ("a b e…", "its place; or the arrows"),
    ("Enter", "play it"),
    ("Esc", "put it back"),
    ("mouse", "card, place, play; or drag"),
    ("i s m", "unseen cards, scores, moves"),
    ("h c", "a hint, the chat"),
    ("p q", "pause as host, leave"),
)
REPLAY_KEYS: Keys = (
    ("← →", "a move back, a move on"),
    ("↑ ↓", "a round back, a round on"),
    ("Home", "the first deal"),
    ("End", "the final scores"),
    ("i", "the stacks"),
    ("v, e", "review, export"),
    ("t", "try a costly move again"),
    ("p", "play on against bots"),
)


class HelpDialog(Sheet):
    HEADING = "How to play Nox"
    BINDINGS = [*Sheet.BINDINGS, key("question_mark,f1", "close"), key("k", "app.settings(True)")]

    def __init__(self, keys: Keys) -> None:
        super().__init__()
        self._keys = keys

    def lines(self, palette: Palette) -> Iterator[Line]:
        strong = f"bold {palette.accent}"
        suits = [
            (f"{SHAPES[colour]} {colour} {' '.join(map(str, cards))}   ", palette.suit(colour).ink)
            for colour, cards in NUMBERS.items()
        ]
        wide = self.room >= 68
        yield from [suits] if wide else ([suit] for suit in suits)
        yield []
        for topic, rule in HOW_TO_PLAY:
            yield [(f"{topic} ", strong), (rule, palette.text)]
        yield []
        if browser.is_touched():
            yield [(_TOUCH, palette.text)]
        else:
            yield from self._key_lines(strong, palette, columns=1 + wide)
        yield [(_MARKS, palette.muted)]
        yield [(_CREDIT, palette.muted)]

    def _key_lines(self, strong: str, palette: Palette, columns: int) -> Iterator[Line]:
        rows = -(-len(self._keys) // columns)
        for first in range(rows):
            yield [
                span
                for name, use in self._keys[first::rows]
                for span in ((f"{name:7}", strong), (f"{use:27}", palette.text))
            ]
        yield []
        yield [(_MORE, palette.muted)]
