"""How the players in self-play stray from the best move.

A network that has only met itself counts on everybody to stop the leader, and loses to those who
do not. So each seat gets a habit for a game. Some ignore the network, and weigh the kitties.
"""

import numpy as np

from nox_server.bots.learned.boards import BY_COLOUR, WORTH
from scripts.training.sight import compiled, inlined

HABIT = np.dtype(
    [(name, "f4") for name in ("sloppy", "greedy", "selfish", "patience", "colours", "envy")],
    align=True,
)
Habit = tuple[float, ...]
_SUM = BY_COLOUR.sum((1, 2)).astype(np.float32)


def habit(sloppy: float, greedy: float = 0, selfish: float = 0) -> Habit:
    """`sloppy` is noise, and `greedy` what a point of worth right now counts for, in log odds.

    `selfish` is the share of turns on which the player minds only their own kitty.
    """
    return sloppy, greedy, selfish, 0, 0, 0


def weigher(sloppy: float, patience: float, colours: float, envy: float) -> Habit:
    """A player who compares their kitty with the others'. Here `sloppy` is in points.

    `patience` is what a lead counts for while the round goes on, `colours` how far a kitty counts
    by its worth and not its sum, and `envy` how far the best rival counts and not their mean.
    """
    return sloppy, 0, 0, patience, colours, envy


@compiled
def choose(judge, count, sight, habit, random):
    """The move that a seat with this habit makes, and the best one."""
    chosen, best, most = 0, 0, -1e30
    selfish = random.random() < habit.selfish
    for row in range(count):
        chance, move = judge.chances[row, 0], judge.moves[row]
        if chance > judge.chances[best, 0]:
            best = row
        gain = WORTH[move.tops] - WORTH[sight.tops[move.seat]]
        appeal = np.log((chance + np.float32(1e-9)) / (np.float32(1) - chance + np.float32(1e-6)))
        if habit.patience:
            appeal = _lead(sight, move, habit)
        appeal += habit.sloppy * random.standard_normal()
        if move.seat == 0:
            appeal += habit.greedy * gain + selfish
        else:
            appeal -= habit.greedy * gain / (sight.seats - 1)
        if appeal > most:
            chosen, most = row, appeal
    return chosen, best


@inlined
def _lead(sight, move, habit):
    own = total = most = np.float32(0)
    colours = np.float32(1) if move.ends else habit.colours
    for seat in range(sight.seats):
        tops = move.tops if seat == move.seat else sight.tops[seat]
        value = colours * WORTH[tops] + (1 - colours) * _SUM[tops]
        if seat == 0:
            own = value
        else:
            total, most = total + value, max(most, value)
    if move.ends and sight.only_best:
        own, total = own * (own >= most), most * (most >= own)
        most = total
    lead = own - habit.envy * most - (1 - habit.envy) * total / (sight.seats - 1)
    return lead if move.ends else lead * habit.patience
