"""How the table shares out a terminal of any size."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.game.kitty import FULL_KITTY

# The status line, the two lines of the prompt and the key bar.
_CHROME_ROWS = 4
_BORDER = 2
_CARDS = (Size(11, 7), Size(9, 7), Size(9, 5), Size(7, 5), Size(6, 5), Size(5, 3))
_HAND_CARDS = {Size(6, 5): Size(9, 5), Size(7, 5): Size(9, 5)}
_SIDE_PANEL_FROM = 110
_NARROWEST = 60


class Layout(NamedTuple):
    card: Size
    columns: int
    hand_card: Size
    side: int
    """The width of the side panel, or 0."""

    @property
    def kitty_height(self) -> int:
        return self.card.height + _BORDER

    @property
    def hand(self) -> Size:
        return Size(row_width(self.hand_card, HAND_SIZE) + 2, self.hand_card.height + _BORDER)


@lru_cache(maxsize=16)
def arrange(screen: Size, seats: int) -> Layout:
    """The largest cards at which every kitty fits."""
    side = min(max(screen.width - 126, 30), 48) if screen.width >= _SIDE_PANEL_FROM else 0
    for card in _CARDS:
        for hand_card in (_HAND_CARDS.get(card, card), _CARDS[-1]):
            for columns in (2, 1, 3) if seats % 2 == 0 and seats > 2 else (1, 2, 3):
                layout = Layout(card, columns, hand_card, side)
                if _fits(layout, screen, seats):
                    return layout
    return Layout(_CARDS[-1], 2, _CARDS[-1], 0)


def table_fits(screen: Size, seats: int) -> bool:
    return screen.width >= _NARROWEST and _fits(arrange(screen, seats), screen, seats)


def row_width(card: Size, cards: int) -> int:
    """Of a bordered row of cards, with a cell for the cursor on both sides of each."""
    return cards * (card.width + 1) + 1 + _BORDER


def _fits(layout: Layout, screen: Size, seats: int) -> bool:
    rows = -(-seats // layout.columns)
    height = rows * layout.kitty_height + layout.hand.height + _CHROME_ROWS
    width = layout.columns * row_width(layout.card, FULL_KITTY) + layout.side
    return height <= screen.height and width <= screen.width
