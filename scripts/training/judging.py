"""Every move of a position, judged by the network.

A move changes few of the inputs, so the first layer is worked out once and then only corrected.
That makes self-play several times faster than the bots' own arrays would.
"""

from typing import NamedTuple

import numpy as np

from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.game.move import MAX_SEATS
from nox_server.bots.learned.boards import BIT, ONTO, STACKS, Array
from nox_server.bots.learned.features import SEAT_FEATURES, SHARED_FEATURES
from nox_server.bots.learned.kitties import KITTY_FEATURES, KITTY_ID
from nox_server.bots.learned.network import Network
from scripts.training import sight as sights
from scripts.training.sight import CARD_COUNT, SIGHT, compiled

MOST_MOVES = HAND_SIZE * MAX_SEATS * ONTO.shape[1]
MOVE = np.dtype(
    [("slot", "i4"), ("seat", "i4"), ("tops", "i4"), ("ends", "?"), ("fewest", "f4")], align=True
)
"""`tops` is the kitty afterwards, and `fewest` what the leader then needs."""


class Judge(NamedTuple):
    """A network laid out for one size of table, with room to work in."""

    by_kitty: Array
    """By seat and kitty: what it adds to the first layer."""
    weights: tuple[Array, ...]
    biases: tuple[Array, ...]
    layers: tuple[Array, ...]
    """Each has a row for a move."""
    situations: Array
    bases: Array
    changed: Array
    changes: Array
    spare: Array
    moves: Array
    guesses: Array
    chances: Array


def judge_of(network: Network, seats: int) -> Judge:
    weights, biases = zip(*network.layers, strict=True)
    inputs = SHARED_FEATURES + seats * SEAT_FEATURES
    by_seat = network.kitty_weights.reshape(-1, KITTY_FEATURES.shape[1], len(biases[0]))
    return Judge(
        by_kitty=KITTY_FEATURES @ by_seat[:seats],
        weights=weights,
        biases=biases,
        layers=tuple(np.zeros((MOST_MOVES, len(bias)), np.float32) for bias in biases),
        situations=np.zeros((3, inputs), np.float32),
        bases=np.zeros((1, len(biases[0])), np.float32),
        changed=np.zeros(inputs + 4, np.uint32),
        changes=np.zeros(inputs + 4, np.float32),
        spare=np.zeros(1, SIGHT),
        moves=np.zeros(MOST_MOVES, MOVE),
        guesses=np.zeros((MOST_MOVES, seats), np.float32),
        chances=np.zeros((MOST_MOVES, seats), np.float32),
    )


@compiled
def weigh_moves(judge, sight):
    """Fills `judge.moves` and `judge.chances`, and returns how many moves there are."""
    moves, first, base, guesses = judge.moves, judge.layers[0], judge.bases, judge.guesses
    known, situation, spare_situation = judge.situations
    by_kitty, weights = judge.by_kitty, judge.weights[0]
    changed, changes, bias = judge.changed, judge.changes, judge.biases[0]
    spare, count = judge.spare[0], 0
    sight.turn += 1
    sight.mover = 1
    _start_layer(base, 0, bias, by_kitty, sight)
    known[:] = 0
    for slot in range(HAND_SIZE):
        card = sight.hand[slot]
        if (
            card == 0
            or (slot > 0 and card == sight.hand[0])
            or (slot > 1 and card == sight.hand[1])
        ):
            continue
        sight.hand[slot] = 0
        sight.played[card] += 1
        sights.describe(sight, situation)
        _correct(base, 0, weights, known, situation, 0, changed, changes)
        for index in range(len(known)):
            known[index] = situation[index]
        for seat in range(sight.seats):
            tops = sight.tops[seat]
            for choice in range(ONTO.shape[1]):
                onto = ONTO[card, choice]
                if onto and (onto == card or not tops & BIT[onto]):
                    continue
                move = moves[count]
                move.slot, move.seat, move.tops = slot, seat, tops & ~BIT[onto] | BIT[card]
                move.ends = STACKS[move.tops] == FULL_KITTY or sight.turn == CARD_COUNT
                sight.tops[seat] = move.tops
                if move.ends:
                    _next_round(sight, spare)
                    sights.describe(spare, spare_situation)
                    _start_layer(first, count, bias, by_kitty, spare)
                    _correct(first, count, weights, None, spare_situation, 0, changed, changes)
                else:
                    sights.describe_race(sight, situation)
                    sights.describe_leverage(sight, seat, situation)
                    old, new = KITTY_ID[tops], KITTY_ID[move.tops]
                    for unit in range(first.shape[1]):
                        difference = by_kitty[seat, new, unit] - by_kitty[seat, old, unit]
                        first[count, unit] = base[0, unit] + difference
                    start = SHARED_FEATURES
                    _correct(first, count, weights, known, situation, start, changed, changes)
                sights.guess(spare if move.ends else sight, guesses[count])
                move.fewest = sights.fewest_needed(spare if move.ends else sight)
                count += 1
            sight.tops[seat] = tops
            sights.describe_leverage(sight, seat, situation)
        sight.hand[slot] = card
        sight.played[card] -= 1
    sight.turn -= 1
    sight.mover = 0
    _finish(judge, sight, count)
    return count


@compiled
def _next_round(sight, undealt):
    least = sights.least_to_score(sight)
    undealt.seats, undealt.only_best = sight.seats, sight.only_best
    for place in range(sight.seats):
        seat = (sight.opener + 1 + place) % sight.seats
        undealt.needed[place] = sight.needed[seat] - sights.points(sight, seat, least)


@compiled
def _start_layer(layer, row, bias, by_kitty, sight):
    for unit in range(len(bias)):
        layer[row, unit] = bias[unit]
    for seat in range(sight.seats):
        kitty = KITTY_ID[sight.tops[seat]]
        for unit in range(len(bias)):
            layer[row, unit] += by_kitty[seat, kitty, unit]


@compiled
def _correct(layer, row, weights, old, new, start, changed, changes):
    """Moves a row of the first layer from the inputs `old`, or from none, to the inputs `new`."""
    count = np.uint32(0)
    for index in range(np.uint32(start), np.uint32(len(new))):
        change = new[index] if old is None else new[index] - old[index]
        changed[count], changes[count] = index, change
        count += np.uint32(abs(change) > 1e-5)
    # Four at a time, so that the row is read and written a quarter as often.
    for padding in range(4):
        changes[count + padding] = 0
    for at in range(0, count, 4):
        a, b, c, d = changed[at], changed[at + 1], changed[at + 2], changed[at + 3]
        w, x, y, z = changes[at], changes[at + 1], changes[at + 2], changes[at + 3]
        for unit in range(layer.shape[1]):
            layer[row, unit] += (
                w * weights[a, unit]
                + x * weights[b, unit]
                + y * weights[c, unit]
                + z * weights[d, unit]
            )


@compiled
def _finish(judge, sight, count):
    for number in range(1, len(judge.layers)):
        below, bias = judge.layers[number - 1], judge.biases[number - 1]
        for row in range(count):
            for unit in range(len(bias)):
                value = below[row, unit] + (bias[unit] if number > 1 else np.float32(0))
                below[row, unit] = max(value, np.float32(0))
        np.dot(below[:count], judge.weights[number], judge.layers[number][:count])
    scores, bias, guesses, chances = (
        judge.layers[-1],
        judge.biases[-1],
        judge.guesses,
        judge.chances,
    )
    for row in range(count):
        move, total = judge.moves[row], np.float32(0)
        turned = sight.opener + 1 if move.ends else 0
        for place in range(sight.seats):
            if move.fewest <= 0:
                weight = np.float32(guesses[row, place] == 0)
            else:
                weight = np.exp(
                    min(scores[row, place] + bias[place] + guesses[row, place], np.float32(60))
                )
            seat = place + turned
            chances[row, seat - sight.seats * (seat >= sight.seats)] = weight
            total += weight
        for seat in range(sight.seats):
            chances[row, seat] /= total
