"""Check on fresh games that the review's chances come true as often as they say."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from random import Random

import numpy as np
from tqdm import trange

from nox_protocol.game.move import Move
from nox_protocol.game.scoring import VARIANTS
from nox_server.arena.games import play
from nox_server.bots.learned.review import chart
from nox_server.bots.levels import BOTS

BINS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--level", default="hard", help="of every player")
    parser.add_argument("--seed", type=int, default=0)
    chosen = parser.parse_args()
    said, happened = [], []
    for number in trange(chosen.games, unit="game"):
        seats, variant = 2 + number % 5, list(VARIANTS)[number // 5 % len(VARIANTS)]
        deal = f"c{chosen.seed}:{number}"
        states = list(play([BOTS[chosen.level]] * seats, variant, deal, Random(number)))
        moves = [Move(each.last.card, each.last.seat, each.last.onto) for each in states[1:]]
        # The last move's chances are the result itself, which would flatter the figure.
        chances = chart(states, moves)[:-1]
        result = np.isin(np.arange(seats), states[-1].winners) / len(states[-1].winners)
        said.append(chances.ravel())
        happened.append(np.broadcast_to(result, chances.shape).ravel())
    said, happened = np.concatenate(said), np.concatenate(happened)
    bins, error = np.minimum(said * BINS, BINS - 1).astype(int), 0.0
    for number in np.unique(bins):
        inside = bins == number
        error += inside.mean() * abs(said[inside].mean() - happened[inside].mean())
        print(f"said {said[inside].mean():6.1%}  happened {happened[inside].mean():6.1%}")
    print(f"Mean calibration error: {100 * error:.1f} points over {chosen.games} games")


if __name__ == "__main__":
    main()
