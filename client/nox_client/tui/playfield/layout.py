"""Shares out a window of any size: tries each way to seat the players, and keeps the best."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from textual.geometry import Region, Size

from nox_client.tui.drawing.cards import has_large_digits
from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.game.kitty import FULL_KITTY

HEADER_ROWS = 4
"""In a tall kitty, for its worth in large digits."""
SIDEBAR_CELLS = 14
"""The same, in a wide one."""
BUTTON_CELLS = 8
_BORDER = 2
_SMALLEST_CARD = 4
_WIDE_CARD = 14
_LARGE_WINDOW = 110
_SMALLEST_PANEL = Size(28, 4)

_Item = int | Literal["hand", "panel"]
"""A number is the kitty of the player who comes that many turns after you."""
_Row = Sequence[tuple[_Item, int]]
"""Each item with its share of the width."""


class Layout(NamedTuple):
    kitties: tuple[Region, ...]
    """By seat."""
    card: Size
    hand: Region
    panels: tuple[Region, ...]
    """Room for the moves, the chat and the scores, largest first."""

    def slot(self, seat: int, index: int) -> Region:
        panel = self.kitties[seat]
        return kitty_slots(panel.size, self.card)[index].translate(panel.offset)

    def hand_slot(self, index: int) -> Region:
        return hand_slot(self.hand.size, index).translate(self.hand.offset)


def room_for_figures(panel: Size, card: Size) -> Size:
    """The cells beside the cards, or the rows above them, that large digits may take."""
    if panel.height - _BORDER - card.height >= HEADER_ROWS:
        return Size(0, HEADER_ROWS)
    spare = panel.width - _BORDER - FULL_KITTY * (card.width + 1)
    return Size(SIDEBAR_CELLS * (spare > SIDEBAR_CELLS and panel.height >= 10), 0)


@lru_cache(maxsize=16)
def kitty_slots(panel: Size, card: Size) -> tuple[Region, ...]:
    sidebar, header = room_for_figures(panel, card)
    width = panel.width - sidebar
    gap = min(max((width - 4) // FULL_KITTY - card.width, 1), 1 + card.width // 4)
    left = (width - FULL_KITTY * (card.width + gap) + gap) // 2
    spare = panel.height - _BORDER - card.height - header
    top = 1 + header + (spare + 1) // 2
    return tuple(Region(left + n * (card.width + gap), top, *card) for n in range(FULL_KITTY))


def hand_slot(panel: Size, index: int) -> Region:
    room = panel.width - _BORDER - BUTTON_CELLS - 2
    card = _card_within(room // HAND_SIZE - 2, panel.height - _BORDER)
    left = 1 + (room - HAND_SIZE * (card.width + 2)) // 2 + 1
    return Region(left + index * (card.width + 2), (panel.height - card.height) // 2, *card)


@lru_cache(maxsize=8)
def arrange(area: Size, seats: int, you: int, *, needs_panel: bool = False) -> Layout | None:
    """None if the table does not fit. Seat `you` is at the bottom."""
    large = area.width >= _LARGE_WINDOW

    def merit(candidate: tuple[bool, Layout]) -> tuple[int, ...]:
        around, (_, card, _, panels) = candidate
        wanted = min(len(panels), 1 + large)
        return (
            needs_panel and bool(panels),
            around and large,
            has_large_digits(card),
            min(card.height, 3),
            wanted,
            card.area,
        )

    candidates = (
        (len(rows[-1]) > 1 and rows[-1][0][0] == 0, layout)
        for rows in _seatings(seats, area.width)
        for side in ((0, max(area.width // 5, _SMALLEST_PANEL.width)) if large else (0,))
        for strip in (0, max(area.height // 5, _SMALLEST_PANEL.height + 1))
        if (layout := _share_out(area, rows, side, strip, you))
    )
    return max(candidates, key=merit, default=(False, None))[1]


def _seatings(seats: int, width: int) -> Iterator[list[_Row]]:
    """Turn order runs down a single column, or clockwise around the table."""
    others = list(range(1, seats))
    hand: _Row = [("hand", 1), ("panel", 1)] if width >= 76 else [("hand", 1)]
    yield [*([(each, 1)] for each in [*others, 0]), hand]
    if seats == 2:
        yield [[(1, 2), ("panel", 1)], [(0, 2), ("hand", 1)]]
        return
    half = len(others) // 2
    rows: list[_Row] = [[(others[half - 1 - n], 1), (others[n - half], 1)] for n in range(half)]
    if len(others) % 2 and width >= 160:
        rows.insert(0, [("panel", 1), (others[half], 2), ("panel", 1)])
    elif len(others) % 2:
        rows.insert(0, [(others[half], 1), ("panel", 1)])
    yield [*rows, [(0, 1), ("hand", 1)]]
    if seats > 3:
        yield [[(each, 1) for each in others], [(0, 1), ("hand", 1), ("panel", seats - 3)]]
    if seats == 6:
        yield [[(2, 1), (3, 1), (4, 1)], [(1, 1), ("panel", 1), (5, 1)], [(0, 1), ("hand", 2)]]


def _share_out(area: Size, rows: list[_Row], side: int, strip: int, you: int) -> Layout | None:
    """`side` is the width of a panel on the right; `strip` the least height of one across."""
    width = area.width - side
    cells = [_across(row, width) for row in rows]
    narrowest = min(w for row in cells for item, _, w in row if isinstance(item, int))
    tallest = (area.height - strip) // len(rows)
    card = _card_within((narrowest - 1 - _BORDER) // FULL_KITTY - 1, tallest - _BORDER)
    if card.width >= _WIDE_CARD and tallest < card.height + _BORDER + HEADER_ROWS:
        beside = (narrowest - 1 - _BORDER - SIDEBAR_CELLS) // FULL_KITTY - 1
        card = _card_within(beside, tallest - _BORDER)
    if card.width < _SMALLEST_CARD or card.height < 1:
        return None
    height = card.height + _BORDER
    height += HEADER_ROWS * (tallest >= height + HEADER_ROWS and card.height >= 5)
    spare = area.height - height * len(rows)
    strip = spare if strip or spare > 3 * len(rows) else 0
    each, extra = divmod(spare - strip, len(rows))
    regions: dict[_Item, Region] = {}
    panels, y = [Region(width, 0, side, area.height)], 0
    for number, row in enumerate(cells):
        if any(item == 0 for item, _, _ in row):
            panels.append(Region(0, y, width, strip))
            y += strip
        tall = height + each + (number >= len(rows) - extra)
        if rows[-1][0][0] == "hand" and extra <= 3:
            tall = height + each + extra * (number == len(rows) - 1)
        for item, x, wide in row:
            regions[item] = Region(x, y, wide, tall)
            panels += [regions[item]] * (item == "panel")
        y += tall
    seats = sum(isinstance(item, int) for item in regions)
    kitties = tuple(regions[(seat - you) % seats] for seat in range(seats))
    if hand_slot(regions["hand"].size, 0).width < _SMALLEST_CARD:
        return None
    return Layout(kitties, card, regions["hand"], _split([each for each in panels if each.area]))


def _across(row: _Row, width: int) -> list[tuple[_Item, int, int]]:
    shares = [0, *accumulate(share for _, share in row)]
    edges = [width * share // shares[-1] for share in shares]
    return [(item, edges[n], edges[n + 1] - edges[n]) for n, (item, _) in enumerate(row)]


def _card_within(width: int, height: int) -> Size:
    """A cell is twice as high as it is wide."""
    height = min(height, max(round(width * 0.8), 3))
    return Size(min(width, 2 * height + 3, max(round(height * 1.5) + 1, 7)), height)


def _split(panels: list[Region]) -> tuple[Region, ...]:
    """Halve the largest while there are fewer than three and both halves would be of use."""
    while panels := sorted(panels, key=lambda each: -each.area):
        largest = panels[0]
        if len(panels) < 3 and largest.width >= 100:
            panels[:1] = largest.split_vertical(largest.width // 2)
        elif len(panels) < 3 and largest.height >= 16:
            panels[:1] = largest.split_horizontal(largest.height * 3 // 5)
        else:
            break
    return tuple(panels)
