"""Decides whether a position is a puzzle, and how hard it is."""

from collections.abc import Hashable, Mapping
from math import log2
from random import Random

import numpy as np
from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.game.puzzle import Solution, answers, effect_of
from nox_protocol.wire.archive import Mistake
from nox_server.bots.learned.boards import Array
from nox_server.bots.learned.sampling import sample
from nox_server.bots.learned.search import best_of, evaluate_moves, evaluate_with_reply
from nox_server.bots.simple import easy, medium

LEAD = 0.05
"""In chance of winning, by the expert's search."""
# Several times the deep search's sampling error.
_CONFIRMED_LEAD = 0.04
_DEEP_STAGES = ((32, 96), (8, 384), (4, 1024))
_TRIES = 8


def solve(position: Position) -> Solution | None:
    """The solution, or None if it is no puzzle. Deterministic; sees only what the mover sees."""
    effects = {move: effect_of(position, move) for move in position.legal_moves()}
    moves, _, chances = evaluate_moves(position)
    shallow = dict(zip(moves, chances, strict=True))
    best = best_of(evaluate_with_reply(position))
    if (rival := _best_other(shallow, best, effects)) is None:
        return None
    # Both searches drop weak moves, and the gap needs one of them to be measured.
    with_reply = evaluate_with_reply(position, also=rival)
    rival = _best_other(with_reply, best, effects) or rival
    if with_reply[best][0] - with_reply[rival][0] < LEAD:
        return None
    deep = sample(position, np.random.default_rng(0), rival, _DEEP_STAGES)
    if effects[found := best_of(deep)] != effects[best]:
        return None
    rival = _best_other(deep, best, effects) or rival
    if (gap := float(deep[found][0] - deep[rival][0])) < _CONFIRMED_LEAD:
        return None
    shallow_gap = shallow[best][0] - shallow[_best_other(shallow, best, effects) or rival][0]
    rating = _rating(position, effects, best, gap, float(shallow_gap))
    return Solution(best, rival, round(gap * 1000), rating)


def costs(position: Position, solution: Solution) -> tuple[int, ...]:
    """What each of the position's `answers` loses, in thousandths of a win."""
    every = [(len(position.legal_moves()), _DEEP_STAGES[-1][1])]
    deep = sample(position, np.random.default_rng(0), None, every)
    chances = {effect_of(position, move): float(each[0]) for move, each in deep.items()}
    best = effect_of(position, solution.best)
    # The gap was measured on more deals, so it stands where the two differ.
    lost = {e: max(round((chances[best] - c) * 1000), solution.gap) for e, c in chances.items()}
    lost |= {best: 0, effect_of(position, solution.runner_up): solution.gap}
    return tuple(lost[effect] for effect in answers(position))


def with_puzzle(mistake: Mistake, game: Game, made: Move) -> Mistake:
    """The mistake, with its solution if the position was a puzzle that the mover missed."""
    position = game.seen_from(game.round.active)
    costly = mistake.better_chance - mistake.chance >= LEAD * 1000
    found = solve(position) if costly else None
    if found and effect_of(position, made) != effect_of(position, found.best):
        return replace(mistake, puzzle=found)
    return mistake


def _best_other(
    chances: Mapping[Move, Array], best: Move, effects: Mapping[Move, Hashable]
) -> Move | None:
    others = {move: each for move, each in chances.items() if effects[move] != effects[best]}
    return best_of(others) if others else None


def _rating(
    position: Position, effects: Mapping[Move, Hashable], best: Move, gap: float, shallow_gap: float
) -> int:
    """Its rating: higher if simple bots miss it, its lead is small or late, or moves are many."""
    random = Random(0)
    easy_misses, medium_misses = (
        sum(effects[bot(position, random)] != effects[best] for _ in range(_TRIES)) / _TRIES
        for bot in (easy, medium)
    )
    hidden = min(max(1 - shallow_gap / gap, 0), 1)
    choice = log2(len(set(effects.values())) / 12)
    plainness = min(log2(gap / LEAD), 3)
    # A person has both bots' ideas, so either one finding it makes it easy.
    rating = 1000 + 200 * (easy_misses + medium_misses) + 400 * min(easy_misses, medium_misses)
    rating += 300 * hidden
    return round(rating + 120 * choice - 110 * plainness)
