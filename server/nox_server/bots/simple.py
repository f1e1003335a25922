"""The bots that look no further than their own move."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.position import Outcome, Position

_SLIP_CHANCE = 0.2
# Even a careless player knows better than to raise a rival's kitty with a higher card than this.
_HIGHEST_GIFT = 8


def easy(position: Position, random: Random) -> Move:
    """Goes for the best worth right now, and sometimes plays any card anywhere."""
    if random.random() < _SLIP_CHANCE:
        return random.choice(position.legal_moves())
    return _best(position, random, _worth_lead)


def medium(position: Position, random: Random) -> Move:
    """Collects high cards whatever their colour, and counts real points when a round would end."""
    return _best(position, random, _careful_lead)


def learner(lapses: float, position: Position, random: Random) -> Move:
    """Plays as medium, but for a share of `lapses` among its moves.

    It then thinks of only one of its cards, and overlooks merges and the end of the round.
    """
    if random.random() >= lapses:
        return medium(position, random)
    card, you = random.choice(position.hand), position.you
    values = {
        move: _lead_at_a_glance(position, move)
        for move in position.legal_moves()
        if move.card == card and (move.seat == you or card <= (move.onto or _HIGHEST_GIFT))
    }
    return _any_best(values, random)


def _lead_at_a_glance(position: Position, move: Move) -> int:
    worths = [kitty.worth for kitty in position.kitties]
    tops = [top for top in position.kitties[move.seat].tops if top != move.onto]
    worths[move.seat] = Kitty.of((top,) for top in (*tops, move.card)).worth
    return _lead(worths, position.you)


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
    return _any_best(values, random)


def _any_best(values: Mapping[Move, float], random: Random) -> Move:
    best = max(values.values())
    return random.choice([move for move, value in values.items() if value == best])
