"""The two bots that look no further than their own move."""

from collections.abc import Callable, Sequence
from random import Random

from nox_protocol.game.move import Move
from nox_protocol.game.position import Outcome, Position

_SLIP_CHANCE = 0.2


def easy(position: Position, random: Random) -> Move:
    """Goes for the best worth right now, and sometimes plays any card anywhere."""
    if random.random() < _SLIP_CHANCE:
        return random.choice(position.legal_moves())
    return _best(position, random, _worth_lead)


def medium(position: Position, random: Random) -> Move:
    """Collects high cards whatever their colour, and counts real points when a round would end."""
    return _best(position, random, _careful_lead)


def _worth_lead(outcome: Outcome, you: int) -> int:
    return _lead([kitty.worth for kitty in outcome.kitties], you)


def _careful_lead(outcome: Outcome, you: int) -> float:
    if outcome.points is not None:
        return _lead(outcome.points, you)
    return _lead([sum(kitty.tops) for kitty in outcome.kitties], you) / 2


def _lead(values: Sequence[int], you: int) -> int:
    """Yours minus the mean of the others', times their number so that ties stay exact."""
    return values[you] * len(values) - sum(values)


def _best(position: Position, random: Random, score: Callable[[Outcome, int], float]) -> Move:
    values = {move: score(position.outcome(move), position.you) for move in position.legal_moves()}
    best = max(values.values())
    return random.choice([move for move, value in values.items() if value == best])
