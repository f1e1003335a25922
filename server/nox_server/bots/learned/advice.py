"""A hint: the best move, and the next best that a player would see as other ideas."""

from collections.abc import Hashable

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.wire.archive import Candidate
from nox_protocol.wire.events import Hint
from nox_protocol.wire.limits import CANDIDATES
from nox_server.bots.learned.sampling import expert_search
from nox_server.bots.learned.search import best_of, evaluate_moves


def advise(position: Position, turn: int) -> Hint:
    chances = expert_search(position)
    moves, _, rough = evaluate_moves(position)
    found: dict[Hashable, Candidate] = {}
    while len(found) < CANDIDATES:
        rest = {m: each for m, each in chances.items() if _effect(position, m) not in found}
        if not rest:
            # The search drops whatever is far behind, and that is when a reason teaches most.
            fresh = zip(moves, rough, strict=True)
            if not (rest := {m: each for m, each in fresh if _effect(position, m) not in found}):
                break
            move = best_of(rest)
            rest = {move: expert_search(position, also=move)[move]}
        move = best_of(rest)
        chance = min([round(float(rest[move][0]) * 1000), *(e.chance for e in found.values())])
        found[_effect(position, move)] = Candidate(move, chance)
    best, *others = found.values()
    if not others:
        return Hint(turn, best.move, best.chance, moves=(best,))
    return Hint(turn, best.move, best.chance, others[0].move, others[0].chance, (best, *others))


def _effect(position: Position, move: Move) -> Hashable:
    """A key shared by moves that score alike, or do the same to rivals in the same state."""
    outcome = position.outcome(move)
    if outcome.points is not None:
        return outcome.winners or (outcome.points, None)
    seats = zip(position.totals, outcome.kitties, strict=True)
    states = [(n == position.you, total, sorted(k.tops)) for n, (total, k) in enumerate(seats)]
    return move.card, str(sorted(states))
