"""Train a value network from nothing by self-play. The same seed gives the same weights."""

import os

# More threads would change the order of additions, and with it the weights.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from collections import deque
from itertools import cycle
from pathlib import Path

import numpy as np
from tqdm import trange

from nox_server.bots.learned.network import Network, weights_for
from scripts.training.learning import Learner, new_network
from scripts.training.self_play import Tables

RECIPES = {
    "duel": {"seats": [2], "hidden": (256, 96), "tables": 512, "rounds": 2600},
    "group": {"seats": [4, 3, 4, 5, 4, 6], "hidden": (256, 64), "tables": 256, "rounds": 2400},
}
BATCH = 512
MEMORY_ROUNDS = 12
PASSES = 2
FIRST_TRACE, LAST_TRACE = 0.7, 0.4
FIRST_RATE, LAST_RATE = 8e-4, 2e-5


def train(kind: str, seed: int, rounds: int | None, out: Path) -> Network:
    recipe, random = RECIPES[kind], np.random.default_rng(seed)
    rounds = rounds or recipe["rounds"]
    learner = Learner(new_network(max(recipe["seats"]), recipe["hidden"], random))
    tables = {seats: Tables(recipe["tables"], seats, random) for seats in recipe["seats"]}
    memory = deque(maxlen=MEMORY_ROUNDS)
    for number, seats in zip(trange(rounds, unit="round", mininterval=5), cycle(recipe["seats"])):
        progress = number / rounds
        trace = LAST_TRACE + (FIRST_TRACE - LAST_TRACE) * (1 - progress) ** 4
        memory.append(tables[seats].play_round(learner.average, trace))
        for _ in range(PASSES * len(memory[-1].features) // BATCH + 1):
            lessons = memory[random.integers(len(memory))]
            rows = random.integers(len(lessons.features), size=BATCH)
            rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - progress) ** 2
            aside = 0.1 * (1 - progress) ** 6
            learner.step(
                lessons.features[rows], lessons.chances[rows], lessons.points[rows], rate, aside
            )
        if number % 50 == 0 or number == rounds - 1:
            learner.average.save(out)
    return learner.average


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=RECIPES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="fewer than the recipe's, for a quick try")
    parser.add_argument("--out", type=Path, help="default: the file that the server uses")
    chosen = parser.parse_args()
    out = chosen.out or weights_for(RECIPES[chosen.kind]["seats"][0])
    train(chosen.kind, chosen.seed, chosen.rounds, out)


if __name__ == "__main__":
    main()
