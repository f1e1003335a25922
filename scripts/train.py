"""Train a value network from nothing by self-play. The same seed gives the same weights."""

import os

# More threads would change the order of additions, and with it the weights.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import trange

from nox_protocol.game.scoring import VariantName
from nox_server.bots.learned.network import Network, weights_for
from scripts.training.habits import HABIT, Habit, habit, weigher
from scripts.training.learning import Learner, new_network
from scripts.training.self_play import Tables


class Recipe(NamedTuple):
    seats: tuple[int, ...]
    """The sizes of table that it plays at, in turn."""
    variant: VariantName
    habits: list[Habit]
    hidden: tuple[int, ...]
    rounds: int


_GROUPS = (4, 3, 4, 5, 4, 6)
_SOUND = [habit(0.01), habit(0.02), habit(0.03, selfish=0.2), habit(0.02, greedy=0.02)]
_FIELD = [
    *[habit(0.01)] * 3,
    habit(0.01, selfish=0.7),
    *[weigher(0.02, patience=0.5, colours=0, envy=0)] * 4,
    weigher(0.5, patience=0.5, colours=0.5, envy=0.3),
    weigher(1, patience=0.8, colours=0.3, envy=0.8),
]
_MIXED = [
    habit(0.02),
    habit(0.1, 0.02, 0.3),
    habit(0.2, 0.05, 0.5),
    habit(0.1, 0.1, 0.3),
    habit(0.3, 0.1, 0.6),
]
RECIPES = {
    "duel-standard": Recipe((2,), "standard", _SOUND, (192, 48), 2200),
    "duel-harsh": Recipe((2,), "harsh", _SOUND, (128, 32), 1200),
    "group-standard": Recipe(_GROUPS, "standard", _MIXED, (192, 48), 3600),
    "group-harsh": Recipe(_GROUPS, "harsh", _FIELD, (128, 32), 2000),
}
_SEATS_AT_ONCE = 2048
_BATCH = 512


def train(recipe: Recipe, seed: int) -> Network:
    random, habits = np.random.default_rng(seed), np.array(recipe.habits, HABIT)
    learner = Learner(new_network(max(recipe.seats), recipe.hidden, random))
    tables = {
        seats: Tables((_SEATS_AT_ONCE // seats, seats), recipe.variant, habits, random)
        for seats in recipe.seats
    }
    sizes, latest = cycle(recipe.seats), {}
    for number in trange(recipe.rounds, unit="round", mininterval=5):
        left, seats = 1 - number / recipe.rounds, next(sizes)
        latest[seats] = tables[seats].play_round(learner.average, trace=0.5 + 0.2 * left**4)
        # Sizes are mixed, so that the network does not lean towards the one just played.
        for _ in range(len(latest[seats].chances) // _BATCH):
            lessons = latest.get(random.choice(recipe.seats), latest[seats])
            rows = random.integers(len(lessons.chances), size=_BATCH)
            learner.step(lessons, rows, rate=1e-5 + 1e-3 * left**2, aside=0.1 * left**2)
    return learner.average


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="fewer than the recipe's, for a quick try")
    parser.add_argument("--out", type=Path, help="default: the file that the server uses")
    chosen = parser.parse_args()
    recipe = RECIPES[chosen.network]
    network = train(recipe._replace(rounds=chosen.rounds or recipe.rounds), chosen.seed)
    network.save(chosen.out or weights_for(recipe.seats[0], recipe.variant))


if __name__ == "__main__":
    main()
