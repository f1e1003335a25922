"""Styles of play that no network has met in training or tuning, for the arena.

`nox-arena expert scripts/strangers.py:stranger` meets another of them at each seat of each game.
"""

import random
from collections.abc import Callable

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position

Taste = Callable[[Position, Move], float]


def _gain(position: Position, move: Move) -> int:
    """In the top cards of the kitty that gets the card, with a bonus for a missing colour."""
    before, after = position.kitties[move.seat], position.outcome(move).kitties[move.seat]
    return sum(after.tops) - sum(before.tops) + 5 * (len(before.missing) - len(after.missing))


def _ending(position: Position, move: Move) -> int:
    """Nobody gives a round away, or passes over winning one."""
    points = position.outcome(move).points
    return 0 if points is None else 100 if points[position.you] == max(points) > 0 else -100


def hermit(position: Position, move: Move) -> float:
    """Never touches another kitty unless it must."""
    return _gain(position, move) if move.seat == position.you else -20


def sprinter(position: Position, move: Move) -> float:
    """Wants six stacks as soon as can be."""
    stacks = len(position.outcome(move).kitties[move.seat].tops)
    return 12 * stacks + _gain(position, move) if move.seat == position.you else 0


def neighbour(position: Position, move: Move) -> float:
    """Has a feud with the next player."""
    if move.seat == position.you:
        return _gain(position, move)
    return -_gain(position, move) * (move.seat == (position.you + 1) % len(position.kitties))


def bookkeeper(position: Position, move: Move) -> float:
    """Spoils whoever leads the game, whatever their kitty."""
    if move.seat == position.you:
        return _gain(position, move)
    return -0.8 * _gain(position, move) * (position.totals[move.seat] == max(position.totals))


def sorter(position: Position, move: Move) -> float:
    """Keeps the high cards, and hands out the low ones."""
    own = move.seat == position.you
    return 10 * (own == (move.card > 5)) + _gain(position, move) * (1 if own else -1)


STYLES: list[Taste] = [hermit, sprinter, neighbour, bookkeeper, sorter]
_style_at: dict[int, Taste] = {}


def stranger(position: Position) -> Move:
    played = sum(len(stack) for kitty in position.kitties for stack in kitty.stacks)
    if played < len(position.kitties) and not any(position.totals):
        _style_at[position.you] = random.choice(STYLES)
    taste = _style_at[position.you]

    def appeal(move: Move) -> float:
        return taste(position, move) + _ending(position, move) + random.random()

    return max(position.legal_moves(), key=appeal)
