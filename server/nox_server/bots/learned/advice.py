"""A hint: the best move, and the runner-up that a player would see as another idea."""

from collections.abc import Hashable

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.wire.events import Hint
from nox_server.bots.learned.sampling import expert_search
from nox_server.bots.learned.search import best_of, evaluate_moves


def advise(position: Position, turn: int) -> Hint:
    chances = expert_search(position)
    best = best_of(chances)
    same = _effect(position, best)
    rivals = {move: each for move, each in chances.items() if _effect(position, move) != same}
    if not rivals:
        # The search drops whatever is far behind, and that is when a reason teaches most.
        moves, _, rough = evaluate_moves(position)
        rest = {
            m: each for m, each in zip(moves, rough, strict=True) if _effect(position, m) != same
        }
        if rest:
            other = best_of(rest)
            rivals = {other: expert_search(position, also=other)[other]}
    chance = round(float(chances[best][0]) * 1000)
    if not rivals:
        return Hint(turn, best, chance)
    other = best_of(rivals)
    return Hint(turn, best, chance, other, min(round(float(rivals[other][0]) * 1000), chance))


def _effect(position: Position, move: Move) -> Hashable:
    """A key shared by moves that score alike, or do the same to rivals in the same state."""
    outcome = position.outcome(move)
    if outcome.points is not None:
        return outcome.winners or (outcome.points, None)
    seats = zip(position.totals, outcome.kitties, strict=True)
    states = [(n == position.you, total, sorted(k.tops)) for n, (total, k) in enumerate(seats)]
    return move.card, str(sorted(states))
