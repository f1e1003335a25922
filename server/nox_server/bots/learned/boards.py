"""Many positions at once, as arrays, with a kitty reduced to the set of its top cards.

This repeats the rules in a form that is fast enough to search and to train on. A test holds it
equal to the real ones, and a bot's own move always comes from the real list of legal moves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray

from nox_protocol.game.cards import COLOUR_OF, COPIES, DECK, NUMBERS
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.game.scoring import VariantName

Array = NDArray[Any]

NUMBER_COUNT = len(COLOUR_OF)
CARDS = np.arange(1, NUMBER_COUNT + 1)
BIT = np.array([0, *(1 << (CARDS - 1))], np.int16)
"""By card. Card 0 stands for none."""
ONE_HOT = np.eye(NUMBER_COUNT + 1, dtype=np.float32)[:, 1:]
ONTO = np.array([[0] * 6, *([0, *NUMBERS[COLOUR_OF[card]]] for card in CARDS.tolist())])
"""By card: none, for a new stack, and then the numbers that it can cover."""

# Indexed by a set of top cards.
TOPS = (np.arange(1 << NUMBER_COUNT)[:, None] & BIT[1:] > 0).astype(np.int8)
STACKS = TOPS.sum(1)
BY_COLOUR = np.stack(
    [(TOPS * CARDS.astype(np.int8))[:, np.array(n) - 1] for n in NUMBERS.values()], 1
)
WORTH = (BY_COLOUR.sum((1, 2)) * (BY_COLOUR.max(2).min(1) > 0)).astype(np.float32)


def only_best_scores(variant: VariantName) -> bool:
    """All that these rules and the trainer's know of a variant. Any other needs code in both."""
    match variant:
        case "standard":
            return False
        case "harsh":
            return True
    assert_never(variant)


@dataclass(frozen=True)
class Boards:
    """Each row is what one player sees, with seats counted from that player."""

    tops: Array
    needed: Array
    """How many points each seat is short of the target."""
    hand: Array
    """How many of each number the player holds, not counting a card about to be drawn."""
    unseen: Array
    unplayed: Array
    """Cards in the deck and in all hands."""
    mover: Array
    opener: Array
    variant: VariantName

    @staticmethod
    def undealt(needed: Array, variant: VariantName) -> "Boards":
        """Before a round, as its opener sees it."""
        count = len(needed)
        return Boards(
            tops=np.zeros(needed.shape, np.int16),
            needed=needed,
            hand=np.zeros((count, NUMBER_COUNT), np.float32),
            unseen=np.full((count, NUMBER_COUNT), COPIES, np.float32),
            unplayed=np.full(count, len(DECK)),
            mover=np.zeros(count, int),
            opener=np.zeros(count, int),
            variant=variant,
        )

    @staticmethod
    def joined(parts: Sequence["Boards"]) -> "Boards":
        columns = {name: np.concatenate([getattr(p, name) for p in parts]) for name in _COLUMNS}
        return Boards(**columns, variant=parts[0].variant)

    @property
    def seats(self) -> int:
        return int(self.tops.shape[1])

    def take(self, rows: Array) -> "Boards":
        return replace(self, **{name: getattr(self, name)[rows] for name in _COLUMNS})

    def after(self, rows: Array, card: Array, seat: Array, onto: Array) -> "Boards":
        """For each of `rows`, the board after its mover plays `card`. No round is scored."""
        boards = self.take(rows)
        index = np.arange(len(rows))
        boards.tops[index, seat] = boards.tops[index, seat] & ~BIT[onto] | BIT[card]
        own = (boards.mover == 0)[:, None]
        played = ONE_HOT[card]
        return replace(
            boards,
            hand=boards.hand - played * own,
            unseen=boards.unseen - played * ~own,
            unplayed=boards.unplayed - 1,
            mover=(boards.mover + 1) % self.seats,
        )

    def moves(self, cards: Array) -> tuple[Array, Array, Array, Array]:
        """Row, card, seat and onto of each distinct move with `cards`, which has a row a board."""
        onto = ONTO[cards][:, :, None, :]
        there = self.tops[:, None, :, None] & BIT[onto] != 0
        # Covering a card's own twin does just what a new stack would.
        played = cards[:, :, None, None]
        legal = (there & (onto != played) | (onto == 0)) & (played > 0)
        row, slot, seat, choice = np.nonzero(legal)
        card = cards[row, slot]
        return row, card, seat, ONTO[card, choice]

    def points(self, tops: Array | None = None) -> Array:
        """What each seat would score if the round ended now, or with `tops`."""
        worth: Array = WORTH[self.tops if tops is None else tops]
        if only_best_scores(self.variant):
            worth *= worth == worth.max(-1, keepdims=True)
        return worth

    def ended(self) -> Array:
        return np.asarray((STACKS[self.tops] == FULL_KITTY).any(1) | (self.unplayed == 0))


_COLUMNS = [field.name for field in fields(Boards) if field.name != "variant"]
