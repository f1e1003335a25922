"""What the network is told about a board."""

import numpy as np

from nox_protocol.game.cards import DECK
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.game.scoring import VARIANTS
from nox_server.bots.learned.boards import (
    BY_COLOUR,
    NUMBER_COUNT,
    STACKS,
    TOPS,
    WORTH,
    Array,
    Boards,
)

_IN_COLOUR = (BY_COLOUR > 0).sum(2)
_KITTY = np.column_stack(
    [
        TOPS,
        STACKS[:, None] == np.arange(FULL_KITTY),
        _IN_COLOUR == 0,
        _IN_COLOUR == 1,
        BY_COLOUR.max(2) / np.float32(15),
        BY_COLOUR.sum((1, 2)).astype(np.float32) / 30,
        WORTH / 30,
        WORTH > 0,
    ]
).astype(np.float32)
_SEAT = np.eye(MAX_SEATS, dtype=np.float32)
_RACE_FEATURES = 6

SHARED_FEATURES = 2 * NUMBER_COUNT + 3 * MAX_SEATS + 3
SEAT_FEATURES = _KITTY.shape[1] + _RACE_FEATURES


def describe(boards: Boards) -> Array:
    """A row for each board: the shared features, and then each seat's."""
    count, seats = boards.tops.shape
    rows = np.empty((count, SHARED_FEATURES + seats * SEAT_FEATURES), np.float32)
    unseen = boards.unseen / np.maximum(boards.unseen.sum(1, keepdims=True), 1)
    shared = [
        boards.hand,
        (unseen * NUMBER_COUNT - 1) / 2,
        _SEAT[boards.mover],
        _SEAT[boards.opener],
        np.broadcast_to(_SEAT[seats - 1], (count, MAX_SEATS)),
        boards.harsh[:, None],
        (boards.unplayed / len(DECK))[:, None],
        (boards.unplayed == len(DECK))[:, None],
    ]
    np.concatenate(shared, axis=1, out=rows[:, :SHARED_FEATURES])
    race = _race(boards)
    for seat in range(seats):
        start = SHARED_FEATURES + seat * SEAT_FEATURES
        end = start + SEAT_FEATURES
        rows[:, start : end - _RACE_FEATURES] = _KITTY.take(boards.tops[:, seat], axis=0)
        rows[:, end - _RACE_FEATURES : end] = race[:, seat].T
    return rows


def first_guess(rows: Array) -> Array:
    """Scores from the totals alone. The network learns only how to correct them."""
    needed = (rows[:, SHARED_FEATURES + _KITTY.shape[1] :: SEAT_FEATURES].T + 1) * 75
    fewest = needed.min(0)
    return np.asarray(((fewest - needed) * 0.3 / np.sqrt(np.maximum(fewest, 0) + 20)).T)


def _race(boards: Boards) -> Array:
    """Feature by seat by board: where each seat stands, and would stand if the round ended."""
    needed, points = boards.needed.T.copy(), boards.points().T.copy()
    # A longer game than any in training is judged like the start of a usual one.
    usual = np.where(boards.harsh, VARIANTS["harsh"].target, VARIANTS["standard"].target)
    needed -= np.maximum(needed.min(0) - usual, 0)
    then = needed - points
    return np.stack(
        [
            np.minimum(needed, 200) / 75 - 1,
            np.maximum(60 - needed, 0) / 30,
            np.clip(_lead(needed) / 40, -3, 3),
            np.clip(_lead(then) / 40, -3, 3),
            np.clip(_lead(then) / 8, -1, 1),
            np.clip((0.5 - then) / 8, -1, 0) + 1 + (then <= 0),
        ]
    )


def _lead(needed: Array) -> Array:
    best_other = [np.delete(needed, seat, 0).min(0) for seat in range(len(needed))]
    return np.asarray(np.stack(best_other) - needed)
