"""What the network is told about a board."""

from typing import NamedTuple

import numpy as np

from nox_protocol.game.cards import COPIES, DECK, HAND_SIZE
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.game.scoring import VARIANTS
from nox_server.bots.learned.boards import CARDS, NUMBER_COUNT, WORTH, Array, Boards
from nox_server.bots.learned.kitties import KITTY_ID, LEVERAGE, POINTS_SCALE

SHARED_FEATURES = 2 * NUMBER_COUNT + 3 * MAX_SEATS + 2
RACE_FEATURES = 7
SEAT_FEATURES = RACE_FEATURES + LEVERAGE.shape[2]

_SEAT = np.eye(MAX_SEATS, dtype=np.float32)


class Features(NamedTuple):
    """Each has a row for a board."""

    situation: Array
    """The shared features, and then each seat's."""
    kitties: Array
    """By seat: a row of the kitty tables."""
    guess: Array
    """By seat: a score from the totals alone. The network learns only how to correct it."""


def describe(boards: Boards) -> Features:
    count, seats = boards.tops.shape
    # A longer game than any in training is judged like the start of a usual one.
    needed = boards.needed.T.copy()
    needed -= np.maximum(needed.min(0) - VARIANTS[boards.variant].target, 0)
    kitties = KITTY_ID[boards.tops]
    leverage = np.zeros((count, seats, LEVERAGE.shape[2]), np.int8)
    for card in np.sort((boards.hand > 0) * CARDS)[:, -HAND_SIZE:].T:
        np.maximum(leverage, LEVERAGE[kitties, card[:, None]], out=leverage)
    by_seat = [_race(boards, needed).T, leverage / np.float32(POINTS_SCALE)]
    columns = [
        boards.hand,
        (COPIES - boards.unseen) / 2,
        _SEAT[boards.mover],
        _SEAT[boards.opener],
        np.broadcast_to(_SEAT[seats - 1], (count, MAX_SEATS)),
        1 - boards.unplayed[:, None] / len(DECK),
        boards.unplayed[:, None] == len(DECK),
        np.concatenate(by_seat, axis=2).reshape(count, -1),
    ]
    fewest = needed.min(0)
    guess = (fewest - needed) * 0.3 / np.sqrt(np.maximum(fewest, 0) + 20)
    return Features(np.concatenate(columns, axis=1, dtype=np.float32), kitties, guess.T)


def _race(boards: Boards, needed: Array) -> Array:
    """Feature by seat by board: where each seat stands, and would stand if the round ended."""
    then = needed - boards.points().T
    lead_then = _lead(then)
    return np.stack(
        [
            np.minimum(needed, 200) / 75 - 1,
            np.maximum(60 - needed, 0) / 30,
            np.clip(_lead(needed) / 40, -3, 3),
            np.clip(lead_then / 40, -3, 3),
            np.clip(lead_then / 8, -1, 1),
            np.clip((0.5 - then) / 8, -1, 0) + 1 + (then <= 0),
            np.clip(_lead(-WORTH[boards.tops.T]) / 8, -1, 1),
        ]
    )


def _lead(needed: Array) -> Array:
    """How much less each seat needs than the best of the others."""
    first, second = np.sort(needed, 0)[:2]
    return np.where(needed == first, second, first) - needed
