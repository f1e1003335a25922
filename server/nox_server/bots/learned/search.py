"""How good each legal move is, judged only by what the mover can see."""

from collections import Counter
from math import comb

import numpy as np

from nox_protocol.game.cards import COPIES, HAND_SIZE
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_server.bots.learned.boards import BIT, CARDS, ONE_HOT, Array, Boards
from nox_server.bots.learned.network import log_odds, network_for

_CANDIDATES = 6
# In log odds. A move that is further behind at first glance hardly ever turns out best.
_WITHIN = 0.2
_HANDS_AMONG = np.array([[comb(n, k) for n in range(91)] for k in range(HAND_SIZE + 1)], float)


def board_of(position: Position) -> Boards:
    seats, you = len(position.kitties), position.you
    order = [(you + offset) % seats for offset in range(seats)]
    hand = ONE_HOT[list(position.hand)].sum(0)
    played = Counter(card for k in position.kitties for stack in k.stacks for card in stack)
    return Boards(
        tops=np.array([[BIT[list(position.kitties[s].tops)].sum() for s in order]], np.int16),
        needed=np.array([[position.target - position.totals[s] for s in order]], np.float32),
        hand=hand[None],
        unseen=(COPIES - hand - np.array([played[c] for c in CARDS.tolist()], np.float32))[None],
        unplayed=np.array([position.deck + sum(position.cards)]),
        mover=np.array([(position.active - you) % seats]),
        opener=np.array([(position.opener - you) % seats]),
        variant=position.variant,
    )


def win_chances(boards: Boards) -> Array:
    """Each seat's chance of winning, by board."""
    return network_for(boards.seats, boards.variant).chances(boards)


def evaluate_moves(position: Position) -> tuple[list[Move], Boards, Array]:
    """Each distinct move, the board after it, and each seat's chance there, the mover's first."""
    moves = [move for move in position.legal_moves() if move.onto != move.card]
    seats = len(position.kitties)
    columns = [(0, m.card, (m.seat - position.you) % seats, m.onto or 0) for m in moves]
    after = board_of(position).after(*np.array(columns).T)
    return moves, after, win_chances(after)


def evaluate_with_reply(position: Position, also: Move | None = None) -> dict[Move, Array]:
    """The chances after the most promising moves, and after `also`, looking one reply ahead."""
    moves, after, chances = evaluate_moves(position)
    odds = log_odds(chances[:, 0])
    ranked = np.argsort(-odds, kind="stable")[:_CANDIDATES]
    chosen = ranked[odds[ranked] >= odds.max() - _WITHIN].tolist()
    if also is not None and moves.index(also) not in chosen:
        chosen.append(moves.index(also))
    return _with_reply(position, moves, after, chances, chosen)


def evaluate_all(position: Position) -> dict[Move, Array]:
    """Like `evaluate_with_reply`, for every distinct move."""
    moves, after, chances = evaluate_moves(position)
    return _with_reply(position, moves, after, chances, list(range(len(moves))))


def _with_reply(
    position: Position, moves: list[Move], after: Boards, chances: Array, chosen: list[int]
) -> dict[Move, Array]:
    going = np.array(chosen)[~after.ended()[chosen]]
    if len(going):
        held = position.cards[(position.you + 1) % len(position.cards)]
        # The two estimates err in different ways, so their mean is better than either.
        chances[going] = (chances[going] + 2 * _after_the_reply(after.take(going), held)) / 3
    return {moves[index]: chances[index] for index in chosen}


def best_of(chances: dict[Move, Array]) -> Move:
    return max(chances, key=lambda move: float(log_odds(chances[move][0])))


def _after_the_reply(boards: Boards, held: int) -> Array:
    """The next player holds `held` of the unseen cards, and plays the one that suits them best."""
    row, card, seat, onto = boards.moves(CARDS * (boards.unseen > 0))
    chances = win_chances(boards.after(row, card, seat, onto))
    order = np.argsort(chances[:, 1], kind="stable")
    with_card = np.zeros((*boards.unseen.shape, boards.seats))
    # In rising order of what the replier gets, so the best use of each card is written last.
    with_card[row[order], card[order] - 1] = chances[order]
    ranking = np.argsort(with_card[:, :, 1], axis=1, kind="stable")
    copies = np.take_along_axis(boards.unseen, ranking, 1).astype(int)
    no_better = _HANDS_AMONG[held][copies.cumsum(1)]
    is_their_best = np.diff(no_better, prepend=0) / no_better[:, -1:]
    ranked = np.take_along_axis(with_card, ranking[:, :, None], 1)
    return np.asarray((ranked * is_their_best[:, :, None]).sum(1))
