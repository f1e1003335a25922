"""Plays a round to its end many times at once, with the unseen cards dealt at random.

Everybody plays by a rule of thumb: the largest lead in top cards over the others' mean, at half
weight, or in real points if the move ends the round. All of that is looked up in tables.
"""

import numpy as np
from numpy.random import Generator

from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.game.position import Position
from nox_server.bots.learned.boards import (
    BIT,
    BY_COLOUR,
    CARDS,
    NUMBER_COUNT,
    ONTO,
    STACKS,
    WORTH,
    Array,
    Boards,
    only_best_scores,
)
from nox_server.bots.learned.kitties import KITTY_ID

_NEVER = np.float32(-1e6)
_CARD_ROWS = NUMBER_COUNT + 1
_SUM = BY_COLOUR.sum((1, 2)).astype(np.float32)


def _best_uses() -> tuple[Array, Array, Array]:
    """By own or other's kitty, kitty and card: the gain, and the top cards afterwards."""
    before = np.flatnonzero(STACKS < FULL_KITTY)[:, None, None]
    onto = BIT[ONTO]
    after = np.where(before & onto, before & ~onto, before) | BIT[:, None]
    change = (_SUM[after] - _SUM[before]) * np.array([1, -1], np.float32)[:, None, None, None]
    change[:, STACKS[after] == FULL_KITTY] = change[:, :, 0] = _NEVER
    best = change.argmax(3)[..., None]
    tops = np.take_along_axis(np.stack([after, after]), best, 3)
    ending = np.where(STACKS[after[:, :, 0]] == FULL_KITTY, after[:, :, 0], 0)
    return change.max(3).ravel(), tops.ravel().astype(np.int16), ending.ravel().astype(np.int16)


_GAIN, _AFTER, _ENDING = _best_uses()
_ROW = KITTY_ID.astype(np.int32) * _CARD_ROWS


def deals(board: Boards, count: int, random: Generator) -> Array:
    """Orders of the unseen cards: the others' hands from the next seat on, then the deck."""
    unseen = np.repeat(CARDS, board.unseen[0].astype(int)).astype(np.int8)
    return random.permuted(np.tile(unseen, (count, 1)), axis=1)


def play_out(position: Position, boards: Boards, orders: Array, random: Generator) -> Array:
    """By board and deal: each seat's final top cards. `boards` follow moves of `position`.

    Every board gets the same deals, so that luck cancels out between them.
    """
    seats, count = boards.seats, len(orders)
    hands, deck = _dealt(position, boards, orders)
    tops = np.repeat(boards.tops, count, axis=0).T.copy()
    deal = np.tile(np.arange(count), len(boards.tops))
    final, rows = tops.copy(), np.arange(len(deal))
    going = np.repeat(~boards.ended(), count)
    only_best, unplayed = only_best_scores(boards.variant), int(boards.unplayed[0])
    for turn in range(1, unplayed + 1):
        if not going.all():
            rows, deal, tops, hands = rows[going], deal[going], tops[:, going], hands[:, :, going]
        if not len(rows):
            break
        mover = turn % seats
        chance = random.random((HAND_SIZE, seats, count), np.float32)[:, :, deal] / 4
        slot, going = _move(tops, hands[mover], mover, chance, only_best=only_best)
        hands[mover, slot, np.arange(len(rows))] = deck[turn, deal]
        final[:, rows] = tops
    return final.T.reshape(len(boards.tops), count, seats)


def _dealt(position: Position, boards: Boards, orders: Array) -> tuple[Array, Array]:
    """By seat, slot and roll-out the hands; by turn and deal the card drawn, or none."""
    seats, count = boards.seats, len(orders)
    hands, taken = np.zeros((seats, HAND_SIZE, len(boards.tops), count), np.int8), 0
    for seat in range(1, seats):
        held = position.cards[(position.you + seat) % seats]
        hands[seat, :held] = orders[:, taken : taken + held].T[:, None]
        taken += held
    deck = np.pad(orders[:, taken:].T, ((0, seats * HAND_SIZE + 1), (0, 0)))
    hands[0, -1] = deck[0]
    for row, hand in enumerate(boards.hand.astype(int)):
        kept = np.repeat(CARDS, hand)
        hands[0, : len(kept), row] = kept[:, None]
    return hands.reshape(seats, HAND_SIZE, -1), deck


def _move(
    tops: Array, hand: Array, mover: int, chance: Array, *, only_best: bool
) -> tuple[Array, Array]:
    """Changes `tops`. Returns the slot that was played, and where the round goes on."""
    seats, columns = len(tops), np.arange(tops.shape[1])
    own = np.arange(seats) == mover
    uses = _ROW[tops] + hand[:, None]
    sided = uses + np.where(own, 0, len(_ENDING)).astype(np.int32)[:, None]
    sums = _SUM[tops]
    appeal = _GAIN.take(sided) * np.where(own, seats - 1, 1).astype(np.float32)[:, None]
    appeal += sums[mover] * seats - sums.sum(0)
    after = _AFTER.take(sided)
    slot, seat, column = np.nonzero(ending := _ENDING.take(uses))
    if len(column):
        full, worths = ending[slot, seat, column], WORTH[tops[:, column]]
        worths[seat, np.arange(len(seat))] = WORTH[full]
        if only_best:
            worths *= worths == worths.max(0)
        lead = 2 * (worths[mover] * seats - worths.sum(0))
        better = lead > appeal[slot, seat, column]
        where = slot[better], seat[better], column[better]
        appeal[where], after[where] = lead[better], full[better]
    slot, seat = np.divmod((appeal + chance).reshape(-1, len(columns)).argmax(0), seats)
    tops[seat, columns] = played = after[slot, seat, columns]
    return slot, STACKS[played] < FULL_KITTY
