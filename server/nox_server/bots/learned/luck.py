"""Tells a game's luck from its skill, in chance of winning.

A card's luck is what it was worth to its holder's best move, less the mean of all the cards that
could have come in its place. That is nought on average whoever plays, and whatever the network
gets wrong.
"""

from dataclasses import replace

import numpy as np
from msgspec.structs import replace as with_fields
from numpy.random import Generator

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.game.record import Record
from nox_protocol.wire.archive import Fortune, Fortunes
from nox_protocol.wire.limits import PRACTICE_MOVES
from nox_server.bots.learned.boards import CARDS, ONE_HOT, Array, Boards
from nox_server.bots.learned.network import log_odds
from nox_server.bots.learned.search import board_of, evaluate_moves, win_chances

_OTHER_DEALS = 16


def fortunes(record: Record) -> Fortunes:
    if len(record.moves) > PRACTICE_MOVES:
        return ()
    seats, random = len(record.players), np.random.default_rng(0)
    found, kept = np.zeros((seats, 3)), dict[int, list[int]]()
    errors: list[list[float]] = [[] for _ in range(seats)]
    for game, made in zip(record.states(), record.moves, strict=False):
        mover = game.round.active
        if game.turn == game.ending_turn:
            kept.clear()
        if not game.turn:
            opening = Boards.undealt(np.full((1, seats), record.target, np.float32), record.variant)
            found[:, 0] += np.roll(win_chances(opening)[0], mover) - 1 / seats
        cards, cost = _weigh(game, move := Move(*made).plain(), kept.get(mover, []), random)
        found[:, 0] += np.roll(cards, mover)
        found[np.arange(seats), 1 + (np.arange(seats) != mover)] += np.roll(cost, mover)
        kept[mover] = list(game.hand_of(mover))
        kept[mover].remove(move.card)
        errors[mover].append(_error(game.seen_from(mover), move))
    return tuple(
        Fortune(cards, own, others, round(1000 * sum(each) / max(len(each), 1), 2))
        for (cards, own, others), each in zip(
            np.rint(found * 1000).astype(int).tolist(), errors, strict=True
        )
    )


def _error(position: Position, made: Move) -> float:
    """What a move would cost in an even game, where a quarter of the log odds is the chance.

    A lead makes every move look harmless in chance, and the last round makes it look grave in odds.
    So it is also judged at 0 to 0, and the milder verdict counts.
    """
    costs = []
    for totals in (position.totals, (0,) * len(position.totals)):
        moves, _, chances = evaluate_moves(with_fields(position, totals=totals))
        odds = log_odds(chances[:, 0])
        costs.append(float(odds.max() - odds[moves.index(made)]) / 4)
    return min(*costs, 1)


def _weigh(game: Game, made: Move, kept: list[int], random: Generator) -> tuple[Array, Array]:
    """For each seat, from the mover on: the luck of the mover's new cards, and of their choice."""
    position = game.seen_from(game.round.active)
    board, old = board_of(position), ONE_HOT[kept].sum(0)
    new = board.hand[0] - old
    # Nobody else has seen the new cards, so they might as well have been any that are in the deck.
    pool = new + ONE_HOT[list(game.round.deck)].sum(0)
    if new.sum() == 1:
        instead, odds = ONE_HOT[1:][pool > 0], pool[pool > 0] / pool.sum()
    else:
        cards = np.tile(np.repeat(CARDS, pool.astype(int)), (_OTHER_DEALS, 1))
        instead = ONE_HOT[random.permuted(cards, axis=1)[:, : int(new.sum())]].sum(1)
        odds = np.full(_OTHER_DEALS, 1 / _OTHER_DEALS)
    hands = old + np.vstack([new, instead])
    boards = board.take(np.zeros(len(hands), int))
    boards = replace(boards, hand=hands, unseen=boards.unseen + boards.hand - hands)
    row, card, seat, onto = boards.moves(CARDS * (hands > 0))
    chances = win_chances(boards.after(row, card, seat, onto))
    best, order = np.zeros((len(hands), board.seats)), np.argsort(chances[:, 0], kind="stable")
    # In rising order, so the best move with each hand is written last.
    best[row[order]] = chances[order]
    place = (seat == (made.seat - position.you) % board.seats) & (onto == (made.onto or 0))
    chosen = (row == 0) & (card == made.card) & place
    return best[0] - odds @ best[1:], chances[chosen][0] - best[0]
