"""What makes a position a puzzle: one answer that is clearly better than every other."""

from collections.abc import Hashable
from typing import Annotated

from msgspec import Meta, Struct

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position


class Solution(Struct, frozen=True):
    best: Move
    runner_up: Move
    """The best move that has another effect."""
    gap: Annotated[int, Meta(ge=0, le=1000)]
    """Between their chances of winning, in thousandths."""
    rating: Annotated[int, Meta(ge=0, le=4000)]
    """A solver with this rating should find it half of the time."""


def effect_of(position: Position, move: Move) -> Hashable:
    """A key that is equal for moves that count as one answer. Raises IllegalMoveError."""
    outcome = position.outcome(move)
    if outcome.winners:
        return "game", outcome.winners
    if outcome.points is not None:
        return "round", outcome.points
    return move.card, tuple(frozenset(kitty.tops) for kitty in outcome.kitties)


def answers(position: Position) -> list[Hashable]:
    """Each effect that a move can have, once. The book lists its figures in this order."""
    return list(dict.fromkeys(effect_of(position, move) for move in position.legal_moves()))
