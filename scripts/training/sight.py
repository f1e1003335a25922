"""One player's board and its features, compiled. A test holds them equal to the bots' own."""

import numpy as np
from numba import njit

from nox_protocol.game.cards import DECK, HAND_SIZE
from nox_protocol.game.move import MAX_SEATS
from nox_server.bots.learned.boards import NUMBER_COUNT, WORTH
from nox_server.bots.learned.features import RACE_FEATURES, SEAT_FEATURES, SHARED_FEATURES
from nox_server.bots.learned.kitties import KITTY_ID, LEVERAGE, POINTS_SCALE

compiled = njit(fastmath=True, error_model="numpy")
inlined = njit(fastmath=True, error_model="numpy", forceinline=True)

CARD_COUNT = len(DECK)
SIGHT = np.dtype(
    [
        ("seats", "i4"),
        ("only_best", "?"),
        ("tops", "i4", MAX_SEATS),
        ("needed", "f4", MAX_SEATS),
        ("hand", "i4", HAND_SIZE),
        ("played", "f4", NUMBER_COUNT + 1),
        ("turn", "i4"),
        ("mover", "i4"),
        ("opener", "i4"),
    ],
    align=True,
)
"""Seats are counted from the player who looks. Card 0 stands for none."""


@inlined
def least_to_score(sight):
    least = np.float32(0)
    if sight.only_best:
        for seat in range(sight.seats):
            least = max(least, WORTH[sight.tops[seat]])
    return least


@inlined
def points(sight, seat, least):
    worth = WORTH[sight.tops[seat]]
    return worth if worth >= least else np.float32(0)


@compiled
def describe(sight, situation):
    situation[:SHARED_FEATURES] = 0
    for number in range(NUMBER_COUNT):
        situation[NUMBER_COUNT + number] = sight.played[number + 1] / 2
    for slot in range(HAND_SIZE):
        card = sight.hand[slot]
        if card > 0:
            situation[card - 1] += 1
            situation[NUMBER_COUNT + card - 1] += 0.5
    situation[2 * NUMBER_COUNT + sight.mover] = 1
    situation[2 * NUMBER_COUNT + MAX_SEATS + sight.opener] = 1
    situation[2 * NUMBER_COUNT + 2 * MAX_SEATS + sight.seats - 1] = 1
    situation[SHARED_FEATURES - 2] = sight.turn / CARD_COUNT
    situation[SHARED_FEATURES - 1] = sight.turn == 0
    describe_race(sight, situation)
    for seat in range(sight.seats):
        describe_leverage(sight, seat, situation)


@inlined
def describe_leverage(sight, seat, situation):
    kitty = KITTY_ID[sight.tops[seat]]
    start = SHARED_FEATURES + seat * SEAT_FEATURES + RACE_FEATURES
    for kind in range(SEAT_FEATURES - RACE_FEATURES):
        most = LEVERAGE[kitty, 0, kind]
        for slot in range(HAND_SIZE):
            most = max(most, LEVERAGE[kitty, sight.hand[slot], kind])
        situation[start + kind] = np.float32(most) / np.float32(POINTS_SCALE)


@compiled
def describe_race(sight, situation):
    least = least_to_score(sight)
    now = then = worths = (np.float32(1e6), np.float32(1e6))
    for seat in range(sight.seats):
        now = _lowest_two(now, sight.needed[seat])
        then = _lowest_two(then, sight.needed[seat] - points(sight, seat, least))
        worths = _lowest_two(worths, -WORTH[sight.tops[seat]])
    for seat in range(sight.seats):
        needed, start = sight.needed[seat], SHARED_FEATURES + seat * SEAT_FEATURES
        left = needed - points(sight, seat, least)
        situation[start] = min(needed, 200.0) / 75 - 1
        situation[start + 1] = max(60.0 - needed, 0.0) / 30
        situation[start + 2] = _within(_lead(now, needed) / 40, 3.0)
        situation[start + 3] = _within(_lead(then, left) / 40, 3.0)
        situation[start + 4] = _within(_lead(then, left) / 8, 1.0)
        situation[start + 5] = min(max((0.5 - left) / 8, -1.0), 0.0) + 1 + (left <= 0)
        situation[start + 6] = _within(_lead(worths, -WORTH[sight.tops[seat]]) / 8, 1.0)


@inlined
def fewest_needed(sight):
    fewest = sight.needed[0]
    for seat in range(sight.seats):
        fewest = min(fewest, sight.needed[seat])
    return fewest


@compiled
def guess(sight, scores):
    fewest = fewest_needed(sight)
    for seat in range(sight.seats):
        scores[seat] = (fewest - sight.needed[seat]) * 0.3 / np.sqrt(max(fewest, 0.0) + 20)


@inlined
def _lowest_two(pair, value):
    return min(pair[0], value), min(pair[1], max(pair[0], value))


@inlined
def _lead(lowest_two, value):
    return (lowest_two[1] if value == lowest_two[0] else lowest_two[0]) - value


@inlined
def _within(value, bound):
    return min(max(value, -bound), bound)
