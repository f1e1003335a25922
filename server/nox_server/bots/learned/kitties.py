"""What the network is told about a kitty, worked out once for every kitty that a round can hold."""

from math import comb

import numpy as np

from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.game.kitty import FULL_KITTY
from nox_server.bots.learned.boards import (
    BIT,
    BY_COLOUR,
    CARDS,
    NUMBER_COUNT,
    ONTO,
    STACKS,
    TOPS,
    WORTH,
    Array,
)

POINTS_SCALE = 30
"""About what a kitty is worth. Dividing by it keeps the inputs near 1."""

_OPEN = np.flatnonzero(STACKS < FULL_KITTY)
KITTY_ID = np.zeros(len(STACKS), np.int16)
"""By set of top cards: its row in the tables below."""
KITTY_ID[_OPEN] = np.arange(len(_OPEN))


def _leverage() -> Array:
    before = _OPEN[:, None, None]
    onto = BIT[ONTO[CARDS]]
    after = np.where(before & onto, before & ~onto, before) | BIT[CARDS, None]
    change = WORTH[after] - WORTH[before]
    ends, final = STACKS[after[:, :, 0]] == FULL_KITTY, WORTH[after[:, :, 0]]
    effects = [
        change.max(2),
        -change.min(2),
        ends * final,
        ends * (WORTH.max(initial=0, where=STACKS == FULL_KITTY) - final),
        (STACKS[after] < STACKS[before]).any(2) * POINTS_SCALE,
    ]
    return np.pad(np.stack(effects, 2).clip(0), ((0, 0), (1, 0), (0, 0))).astype(np.int8)


LEVERAGE = _leverage()
"""By kitty and card, in points: how far the card can raise the worth, and cut it; how high and
how low the worth is if the card ends the round there; and whether it can merge two stacks."""


def _kitty_features() -> Array:
    in_colour = (BY_COLOUR[_OPEN] > 0).sum(2)
    no_better = np.array([comb(n, HAND_SIZE) for n in range(NUMBER_COUNT + 1)])
    best_in_hand = np.diff(no_better) / no_better[-1]
    columns = [
        TOPS[_OPEN],
        STACKS[_OPEN, None] == np.arange(FULL_KITTY),
        in_colour == 0,
        in_colour == 1,
        BY_COLOUR[_OPEN].max(2) / NUMBER_COUNT,
        BY_COLOUR[_OPEN].sum((1, 2)) / POINTS_SCALE,
        WORTH[_OPEN] / POINTS_SCALE,
        WORTH[_OPEN] > 0,
        # The leverage that an unknown hand can expect to have.
        best_in_hand @ np.sort(LEVERAGE[:, 1:], 1) / POINTS_SCALE,
    ]
    return np.column_stack(columns).astype(np.float32)


KITTY_FEATURES = _kitty_features()
