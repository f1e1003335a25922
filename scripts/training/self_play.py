"""Plays one round at many tables in step, and turns it into lessons by TD(lambda)."""

from dataclasses import dataclass, fields

import numpy as np

from nox_protocol.game.cards import COPIES, DECK, HAND_SIZE
from nox_protocol.game.scoring import VARIANTS
from nox_server.bots.learned.boards import NUMBER_COUNT, ONE_HOT, Array, Boards
from nox_server.bots.learned.features import describe
from nox_server.bots.learned.network import Network, log_odds

HARSH_SHARE = 0.3
# Each seat misjudges its moves by one of these, in log odds, but learns as if it would play its
# best. So the network expects opponents of mixed strength, without copying any one of them.
SLOPPINESS = np.array([0.02, 0.05, 0.1, 0.2, 0.4])
# The search also asks about boards one move later than the player's own.
LATER_SHARE = 0.4


@dataclass
class Lessons:
    features: Array
    chances: Array
    points: Array
    """What the round went on to give each seat. Predicting it speeds up the learning."""


class Tables:
    """Seat 0 always opens the round; the seats are rotated between rounds."""

    def __init__(self, count: int, seats: int, random: np.random.Generator) -> None:
        self.count, self.seats, self.random = count, seats, random
        self.harsh = random.random(count) < HARSH_SHARE
        targets = np.where(self.harsh, VARIANTS["harsh"].target, VARIANTS["standard"].target)
        self.target = np.repeat(targets[:, None], seats, 1).astype(np.float32)
        self.needed = np.ceil(self.target * random.uniform(0.1, 1, (count, seats))).astype(
            np.float32
        )
        self.sloppiness = random.choice(SLOPPINESS, (count, seats))

    def play_round(self, network: Network, trace: float) -> Lessons:
        self._deal()
        everyone, seats = np.arange(self.count), self.seats
        moments = []
        for seat in range(seats):
            undealt = self._seen_by(seat, everyone, dealt=False)
            moments.append((seat, everyone, undealt, None, None))
        live, turn = everyone, 0
        while len(live):
            seat = turn % seats
            after, chances, best = self._move(network, seat, live)
            moments.append((seat, live, after, chances, best))
            live = live[~after.ended()]
            turn += 1
        lessons = self._lessons(network, moments, trace)
        self._score()
        return lessons

    def _deal(self) -> None:
        count, seats = self.count, self.seats
        decks = self.random.permuted(np.tile(DECK, (count, 1)), axis=1)
        self.hands = decks[:, : seats * HAND_SIZE].reshape(count, seats, HAND_SIZE).copy()
        self.decks = np.pad(decks[:, seats * HAND_SIZE :], ((0, 0), (0, seats * HAND_SIZE)))
        self.tops = np.zeros((count, seats), np.int16)
        self.played = np.zeros((count, NUMBER_COUNT), np.float32)
        self.turns = np.zeros(count, int)

    def _seen_by(self, seat: int, rows: Array, *, dealt: bool = True) -> Boards:
        hand = ONE_HOT[self.hands[rows, seat]].sum(1) * dealt
        return Boards(
            tops=np.roll(self.tops[rows], -seat, 1),
            needed=np.roll(self.needed[rows], -seat, 1),
            hand=hand,
            unseen=COPIES - self.played[rows] - hand,
            unplayed=len(DECK) - self.turns[rows],
            mover=(self.turns[rows] - seat) % self.seats,
            opener=np.full(len(rows), -seat % self.seats),
            harsh=self.harsh[rows],
        )

    def _move(self, network: Network, seat: int, live: Array) -> tuple[Boards, Array, Array]:
        """The boards after the moves, the chances there, and those after the best moves."""
        boards, hands = self._seen_by(seat, live), np.sort(self.hands[live, seat])
        distinct = hands * (np.diff(hands, prepend=0) > 0)
        row, card, target, onto = boards.moves(distinct)
        after = boards.after(row, card, target, onto)
        chances = network.chances(after)
        noise = self.sloppiness[live[row], seat] * self.random.standard_normal(len(row))
        odds = log_odds(chances[:, 0])
        made = _highest_in_each(row, odds + noise)
        self.tops[live] = np.roll(after.tops[made], seat, 1)
        self.played[live] += ONE_HOT[card[made]]
        slot = (self.hands[live, seat] == card[made, None]).argmax(1)
        self.hands[live, seat, slot] = self.decks[live, self.turns[live]]
        self.turns[live] += 1
        return after.take(made), chances[made], chances[_highest_in_each(row, odds)]

    def _lessons(self, network: Network, moments: list, trace: float) -> Lessons:
        """Each seat learns from its own next move, since only that board includes its hand."""
        finals = [self._seen_by(seat, np.arange(self.count)) for seat in range(self.seats)]
        returns = [network.chances(final) for final in finals]
        points = [final.points() for final in finals]
        parts, later = [], None
        for seat, rows, boards, chances, best in reversed(moments):
            going = ~boards.ended()
            taught = [(boards.take(going), rows[going])]
            if chances is not None and later is not None:
                taught.append(self._one_move_later(rows, boards, *later))
            for shown, tables in taught:
                parts.append(Lessons(describe(shown), returns[seat][tables], points[seat][tables]))
            if chances is not None:
                returns[seat][rows] = best + trace * (returns[seat][rows] - chances)
            later = (rows[going], boards.take(going))
        return Lessons(
            *(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Lessons))
        )

    def _one_move_later(
        self, rows: Array, boards: Boards, next_rows: Array, next_boards: Boards
    ) -> tuple[Boards, Array]:
        places = np.searchsorted(rows, next_rows)
        chosen = self.random.random(len(places)) < LATER_SHARE
        mine, theirs = boards.take(places[chosen]), next_boards.take(chosen)
        unseen = theirs.unseen + theirs.hand - mine.hand
        later = Boards(
            np.roll(theirs.tops, 1, 1),
            mine.needed,
            mine.hand,
            unseen,
            theirs.unplayed,
            (mine.mover + 1) % self.seats,
            mine.opener,
            mine.harsh,
        )
        return later, next_rows[chosen]

    def _score(self) -> None:
        self.needed -= self._seen_by(0, np.arange(self.count)).points()
        over = self.needed.min(1) <= 0
        self.needed[over] = self.target[over]
        self.sloppiness[over] = self.random.choice(SLOPPINESS, (over.sum(), self.seats))
        self.needed = np.roll(self.needed, -1, 1)
        self.sloppiness = np.roll(self.sloppiness, -1, 1)


def _highest_in_each(row: Array, values: Array) -> Array:
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    highest = np.flatnonzero(values == np.maximum.reduceat(values, starts)[row])
    return highest[np.diff(row[highest], prepend=-1) > 0]
