"""How good each move is by roll-outs, with weak moves dropped in stages."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_server.bots.learned.boards import Array, Boards, only_best_scores
from nox_server.bots.learned.network import softmax
from nox_server.bots.learned.rollouts import deals, play_out
from nox_server.bots.learned.search import board_of, evaluate_moves, evaluate_with_reply

STAGES = ((8, 40), (3, 120))
"""How many moves go into each, and how many deals each of them gets."""
# The roll-outs know one kind of opponent well, and the network many roughly.
NETWORK_SHARE = 0.5
# With four, roll-outs win more against medium but lose to opponents who stop the leader.
_SAMPLED_FROM_SEATS = 5


def expert_search(position: Position, also: Move | None = None) -> dict[Move, Array]:
    """The expert's search. The same position always gets the same answer."""
    # Only where one kitty of many scores is a reply too little to look at.
    if len(position.kitties) < _SAMPLED_FROM_SEATS or not only_best_scores(position.variant):
        return evaluate_with_reply(position, also)
    return sample(position, np.random.default_rng([position.deck, *position.hand]), also)


def sample(
    position: Position,
    random: Generator,
    also: Move | None = None,
    stages: Sequence[tuple[int, int]] = STAGES,
) -> dict[Move, Array]:
    """Each seat's chance after the most promising moves, and after `also`; the mover's first."""
    moves, after, judged = evaluate_moves(position)
    chances, totals, played = judged.copy(), np.zeros_like(judged), 0
    rows, before = np.arange(len(moves)), board_of(position)
    for most, count in stages:
        rows = rows[np.argsort(-chances[rows, 0], kind="stable")[:most]]
        if also is not None and moves.index(also) not in rows:
            rows = np.append(rows, moves.index(also))
        final = play_out(position, after.take(rows), deals(before, count, random), random)
        totals[rows] += _chances_after(final, before).sum(1)
        played += count
        chances[rows] = NETWORK_SHARE * judged[rows] + (1 - NETWORK_SHARE) * totals[rows] / played
    return {moves[row]: chances[row] for row in rows}


def _chances_after(final: Array, before: Boards) -> Array:
    needed = (before.needed[0] - before.points(final)).reshape(-1, before.seats).T.copy()
    fewest = needed.min(0)
    lead = (fewest - needed) * np.where(fewest > 0, 0.3 / np.sqrt(np.abs(fewest) + 20), 50)
    return softmax(lead.T).reshape(final.shape)
