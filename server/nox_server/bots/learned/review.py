"""Each player's chances through a finished game, and the moves that cost one of them most."""

from itertools import pairwise

import numpy as np

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.game.record import Record
from nox_protocol.wire.archive import Mistake, Review
from nox_server.bots.learned.boards import Array, Boards
from nox_server.bots.learned.search import best_of, board_of, judge, ponder

# In thousandths. A smaller difference is within the network's own error.
_WORTH_MENTIONING = 5


def review(record: Record, seat: int) -> Review:
    states, moves = list(record.states()), [Move(*move) for move in record.moves]
    judged = [
        _weigh(game, move)
        for game, move in zip(states, moves, strict=False)
        if game.round.active == seat
    ]
    judged.sort(key=lambda each: each.chance - each.better_chance)
    mistakes = [m for m in judged[:3] if m.better_chance - m.chance >= _WORTH_MENTIONING]
    chances = np.rint(chart(states, moves) * 1000).astype(int).tolist()
    return Review(record.commitment, seat, tuple(map(tuple, chances)), tuple(mistakes))


def chart(states: list[Game], moves: list[Move]) -> Array:
    """By move and seat: the chances as the mover could judge them."""
    seats = states[0].setup.seats
    movers = np.array([game.round.active for game, _ in pairwise(states)])
    seen = [board_of(game.seen_from(game.round.active)) for game, _ in pairwise(states)]
    boards = Boards.joined(seen)
    card, seat, onto = np.array([(move.card, move.seat, move.onto or 0) for move in moves]).T
    after = boards.after(np.arange(len(moves)), card, (seat - movers) % seats, onto)
    return np.take_along_axis(judge(after), (np.arange(seats) - movers[:, None]) % seats, 1)


def _weigh(game: Game, move: Move) -> Mistake:
    # Covering a card's twin is the same as starting a stack with it.
    made = Move(move.card, move.seat) if move.onto == move.card else move
    chances = ponder(game.seen_from(game.round.active), also=made)
    better = best_of(chances)
    made_chance, better_chance = (round(float(chances[m][0]) * 1000) for m in (made, better))
    return Mistake(game.turn, better, made_chance, better_chance)
