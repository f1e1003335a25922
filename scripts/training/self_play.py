"""Plays a round at many tables, and turns it into lessons by TD(lambda)."""

from typing import NamedTuple

import numpy as np

from nox_protocol.game.cards import DECK, HAND_SIZE
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_server.bots.learned.boards import Array, only_best_scores
from nox_server.bots.learned.features import SEAT_FEATURES, SHARED_FEATURES, Features
from nox_server.bots.learned.kitties import KITTY_ID
from nox_server.bots.learned.network import Network
from scripts.training import sight as sights
from scripts.training.habits import choose
from scripts.training.judging import judge_of, weigh_moves
from scripts.training.sight import CARD_COUNT, SIGHT, compiled

# The search also asks about boards one move later than the player's own.
_LATER_SHARE = 0.3
_LESSONS_A_SEAT = 12


class Lessons(NamedTuple):
    features: Features
    chances: Array
    points: Array
    """What the round went on to give each seat. Predicting it speeds up the learning."""


class Tables:
    """Seat 0 always opens the round; the seats are rotated between rounds."""

    def __init__(
        self,
        shape: tuple[int, int],
        variant: VariantName,
        habits: Array,
        random: np.random.Generator,
    ) -> None:
        self._variant, self._all_habits, self._random = variant, habits, random
        self._needed = np.ceil(VARIANTS[variant].target * random.uniform(0.1, 1, shape))
        self._habits = random.choice(habits, shape)

    def play_round(self, network: Network, trace: float) -> Lessons:
        (count, seats), random = self._needed.shape, self._random
        room = count * (seats + 1) * _LESSONS_A_SEAT + 2 * CARD_COUNT
        features = Features(
            np.empty((room, SHARED_FEATURES + seats * SEAT_FEATURES), np.float32),
            np.empty((room, seats), np.int16),
            np.empty((room, seats), np.float32),
        )
        lessons = Lessons(features, *np.empty((2, room, seats), np.float32))
        judge, only_best = judge_of(network, seats), only_best_scores(self._variant)
        decks = random.permuted(np.tile(DECK, (count, 1)), axis=1)
        tables = (self._needed, self._habits, decks)
        used = _play_rounds(judge, only_best, tables, trace, random, lessons)
        over = self._needed.min(1) <= 0
        self._habits = np.roll(self._habits, -1, axis=1)
        self._needed = np.roll(self._needed, -1, axis=1)
        self._needed[over] = VARIANTS[self._variant].target
        self._habits[over] = random.choice(self._all_habits, (over.sum(), seats))
        features = Features(*(each[:used] for each in features))
        return Lessons(features, lessons.chances[:used], lessons.points[:used])


@compiled
def _play_rounds(judge, only_best, tables, trace, random, lessons):
    """Fills `lessons`, and returns how many there are."""
    used, (needed, habits, decks) = 0, tables
    for table in range(len(needed)):
        if used + 2 * CARD_COUNT > len(lessons.chances):
            break
        views, undealt = _views_before_the_deal(needed[table], only_best), used
        _note(views[0], lessons, undealt)
        rows, made, best = _play(
            judge, views, habits[table], decks[table], random, lessons, used + 1
        )
        _teach(views, undealt, rows, made, best, trace, lessons)
        needed[table] -= lessons.points[undealt]
        used = rows[-1]
    return used


@compiled
def _views_before_the_deal(needed, only_best):
    seats = len(needed)
    views = np.zeros(seats, SIGHT)
    for you in range(seats):
        sight = views[you]
        sight.seats, sight.only_best = seats, only_best
        sight.opener = sight.mover = -you % seats
        for seat in range(seats):
            sight.needed[seat] = needed[(you + seat) % seats]
    return views


@compiled
def _play(judge, views, habits, deck, random, lessons, used):
    """By turn: where its lessons begin, and the chances after the move made and the best one."""
    seats = len(views)
    for place in range(seats * HAND_SIZE):
        views[place // HAND_SIZE].hand[place % HAND_SIZE] = deck[place]
    rows = np.empty(CARD_COUNT + 1, np.int64)
    made, best = np.empty((2, CARD_COUNT, seats), np.float32)
    turn, emptied = 0, 0
    while True:
        you = turn % seats
        sight, previous = views[you], views[(you - 1) % seats]
        chosen, ideal = choose(judge, weigh_moves(judge, sight), sight, habits[you], random)
        move = judge.moves[chosen]
        for seat in range(seats):
            made[turn, seat] = judge.chances[chosen, seat]
            best[turn, seat] = judge.chances[ideal, seat]
        _make_move(views, you, move)
        if turn and not move.ends:
            if random.random() < _LATER_SHARE:
                used = _note(previous, lessons, used)
            # Drawn only now, because the search does not know that card either.
            place = seats * HAND_SIZE + turn - 1
            previous.hand[emptied] = deck[place] if place < len(deck) else 0
        rows[turn] = used
        if move.ends:
            return rows[: turn + 1], made, best
        used = _note(sight, lessons, used)
        turn, emptied = turn + 1, move.slot


@compiled
def _make_move(views, you, move):
    seats, card = len(views), views[you].hand[move.slot]
    views[you].hand[move.slot] = 0
    for other in range(seats):
        view = views[other]
        view.tops[(move.seat + you - other) % seats] = move.tops
        view.played[card] += 1
        view.turn += 1
        view.mover = (you + 1 - other) % seats


@compiled
def _teach(views, undealt, rows, made, best, trace, lessons):
    """Each seat learns from its own next move, since only that board includes its hand."""
    seats, last = len(views), len(rows) - 1
    returns, points = np.empty((2, seats, seats), np.float32)
    least = sights.least_to_score(views[0])
    for you in range(seats):
        for seat in range(seats):
            returns[you, seat] = made[last, (seat + you - last) % seats]
            points[you, seat] = sights.points(views[you], seat, least)
    for turn in range(last, -1, -1):
        you = turn % seats
        for seat in range(seats):
            for row in range(rows[turn], rows[min(turn + 1, last)]):
                lessons.chances[row, seat] = returns[you, seat]
                lessons.points[row, seat] = points[you, seat]
            # As if the best move had been made, so that no seat learns its own habit.
            returns[you, seat] = best[turn, seat] + trace * (returns[you, seat] - made[turn, seat])
    for seat in range(seats):
        total = 0.0
        for you in range(seats):
            total += returns[you, (seat - you) % seats]
        lessons.chances[undealt, seat] = total / seats
        lessons.points[undealt, seat] = points[0, seat]


@compiled
def _note(sight, lessons, row):
    sights.describe(sight, lessons.features.situation[row])
    sights.guess(sight, lessons.features.guess[row])
    for seat in range(sight.seats):
        lessons.features.kitties[row, seat] = KITTY_ID[sight.tops[seat]]
    return row + 1
