"""How the players in self-play stray from the best move.

A network that has only met itself counts on everybody to stop the leader, and loses to those who
do not. So each seat gets a habit for a game. All of them still judge by the network.
"""

import numpy as np

from nox_server.bots.learned.boards import WORTH
from scripts.training.sight import compiled

HABIT = np.dtype([("sloppy", "f4"), ("greedy", "f4"), ("selfish", "f4")], align=True)


def habit(sloppy: float, greedy: float = 0, selfish: float = 0) -> tuple[float, float, float]:
    """`sloppy` is noise, and `greedy` what a point of worth right now counts for, in log odds.

    `selfish` is the share of turns on which the player minds only their own kitty.
    """
    return sloppy, greedy, selfish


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
        appeal += habit.sloppy * random.standard_normal()
        if move.seat == 0:
            appeal += habit.greedy * gain + selfish
        else:
            appeal -= habit.greedy * gain / (sight.seats - 1)
        if appeal > most:
            chosen, most = row, appeal
    return chosen, best
