"""The eight strengths. The two strongest ones load numpy when they first move."""

from collections.abc import Callable
from functools import partial
from random import Random

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.game.strength import Level, Strength
from nox_server.bots.simple import easy, learner, medium

# In log odds of winning: enough to pick the wrong one of two close moves, never to miss a win.
# A move counts for less among several players, and so must the error.
_ERROR_IN_A_DUEL = 0.14
_ERROR_IN_A_GROUP = {"standard": 0.09, "harsh": 0}
# In a harsh group so many moves are close that an error either changes nothing or ruins the bot.
_LAPSES_IN_A_GROUP = {"standard": 0, "harsh": 1 / 3}


def hard(position: Position, random: Random) -> Move:
    """Judges the table after each move by its chance of winning, roughly and without foresight."""
    from nox_server.bots.learned.network import log_odds
    from nox_server.bots.learned.search import evaluate_moves

    duel = len(position.kitties) == 2
    if not duel and random.random() < _LAPSES_IN_A_GROUP[position.variant]:
        return medium(position, random)
    moves, _, chances = evaluate_moves(position)
    error = _ERROR_IN_A_DUEL if duel else _ERROR_IN_A_GROUP[position.variant]
    judged = [odds + random.gauss(0, error) for odds in log_odds(chances[:, 0])]
    return moves[judged.index(max(judged))]


def expert(position: Position, random: Random) -> Move:
    """Also weighs every reply that the next player could hold, or plays the round out."""
    from nox_server.bots.learned.sampling import expert_search
    from nox_server.bots.learned.search import best_of

    return best_of(expert_search(position))


BOTS: dict[Level, Callable[[Position, Random], Move]] = {
    "easy": easy,
    "medium": medium,
    "hard": hard,
    "expert": expert,
}
STRENGTHS: dict[Strength, Callable[[Position, Random], Move]] = {
    1: easy,
    # Tuned so that each step from 1 to 6 is as large as the others.
    2: partial(learner, 1),
    3: partial(learner, 0.71),
    4: partial(learner, 0.44),
    5: partial(learner, 0.21),
    6: medium,
    7: hard,
    8: expert,
}
