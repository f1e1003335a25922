"""Each player's chances through a finished game, and the moves that cost one of them most."""

from itertools import islice
from math import ceil

import numpy as np

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.game.record import Record
from nox_protocol.wire.archive import Candidate, Mistake, Review
from nox_protocol.wire.limits import ABOUT_EQUAL, CHANCES_PER_REVIEW
from nox_server.bots.learned.boards import Array, Boards
from nox_server.bots.learned.luck import fortunes
from nox_server.bots.learned.puzzles import with_puzzle
from nox_server.bots.learned.search import (
    best_of,
    board_of,
    evaluate_all,
    evaluate_with_reply,
    win_chances,
)

# These bound the memory and the time of a very long game's review. Of more moves than are
# weighed, those count after which the chart falls most.
_BATCH = 2000
_MOST_WEIGHED = 500


def review(record: Record, seat: int) -> Review:
    moves = [Move(*move) for move in record.moves]
    stride = ceil(len(moves) * len(record.players) / CHANCES_PER_REVIEW)
    batches, own_turns = [], []
    states = record.states()
    while batch := list(islice(states, _BATCH)):
        made = moves[batch[0].turn : batch[0].turn + _BATCH]
        own_turns += [game.turn for game in batch[: len(made)] if game.round.active == seat]
        if made:
            batches.append(chart(batch, made))
    chances = np.concatenate(batches)
    gains = np.diff(chances[:, seat], prepend=chances[0, seat])
    suspects = set(sorted(own_turns, key=gains.__getitem__)[:_MOST_WEIGHED])
    games = {game.turn: game for game in record.states() if game.turn in suspects}
    judged = [_weigh(game, moves[turn]) for turn, game in games.items()]
    judged.sort(key=lambda each: each.chance - each.better_chance)
    mistakes = [m for m in judged[:3] if m.better_chance - m.chance >= ABOUT_EQUAL]
    mistakes = [_with_every_move(games[each.turn], moves[each.turn]) for each in mistakes]
    mistakes.sort(key=lambda each: each.chance - each.better_chance)
    mistakes = [with_puzzle(each, games[each.turn], moves[each.turn]) for each in mistakes]
    rows = np.rint(chances[::stride] * 1000).astype(int).tolist()
    loss = round(sum(m.better_chance - m.chance for m in judged) / max(len(own_turns), 1), 2)
    return Review(
        record.commitment,
        seat,
        tuple(map(tuple, rows)),
        tuple(mistakes),
        stride,
        max(loss, 0),
        fortunes(record),
    )


def chart(states: list[Game], moves: list[Move]) -> Array:
    """By move and seat: the chances as the mover could judge them."""
    seats = states[0].setup.seats
    movers = np.array([game.round.active for game in states[: len(moves)]])
    seen = [board_of(game.seen_from(game.round.active)) for game in states[: len(moves)]]
    boards = Boards.joined(seen)
    card, seat, onto = np.array([(move.card, move.seat, move.onto or 0) for move in moves]).T
    after = boards.after(np.arange(len(moves)), card, (seat - movers) % seats, onto)
    return np.take_along_axis(win_chances(after), (np.arange(seats) - movers[:, None]) % seats, 1)


def _weigh(game: Game, move: Move) -> Mistake:
    position, made = game.seen_from(game.round.active), move.plain()
    return _mistake(game.turn, evaluate_with_reply(position, also=made), made)


def _with_every_move(game: Game, move: Move) -> Mistake:
    return _mistake(game.turn, evaluate_all(game.seen_from(game.round.active)), move.plain())


def _mistake(turn: int, chances: dict[Move, Array], made: Move) -> Mistake:
    better = best_of(chances)
    own = {m: round(float(each[0]) * 1000) for m, each in chances.items()}
    as_good = tuple(m for m in own if m != better and own[better] - own[m] < ABOUT_EQUAL)
    ranked = (Candidate(m, own[m]) for m in sorted(own, key=lambda m: (m != better, -own[m])))
    return Mistake(turn, better, own[made], own[better], as_good, moves=tuple(ranked))
