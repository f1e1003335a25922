"""Play bots against each other in whole games, with seats rotated.

A bot is a level, `stranger` for one of several other styles, or FILE.py:FUNCTION for one written
with nox_client.bot. The figures are for the first one named, and a shared win counts as that share
of a win.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import math
import runpy
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import fmean, stdev

from tqdm import tqdm

from nox_protocol.game.game import Game, Setup
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS, Move
from nox_protocol.game.position import Position
from nox_protocol.game.scoring import VARIANTS
from nox_server.bots.levels import BOTS
from scripts.strangers import new_stranger


@cache
def load(name: str) -> Callable[[Position, Random], Move]:
    if name.lower() in BOTS:
        return BOTS[name.lower()]
    path, _, function = name.rpartition(":")
    try:
        choose = runpy.run_path(path)[function]
    except (OSError, ImportError, KeyError):
        raise SystemExit(f"{name} is neither a level nor FILE.py:FUNCTION.") from None
    return lambda position, _: choose(position)


def play(names: Sequence[str], variant: str, seed: str) -> Iterator[tuple[Game, Move, float]]:
    """Each state after a move, the move, and the CPU time that choosing it took."""
    random = Random(seed)
    game = Game.begin(Setup(len(names), variant, VARIANTS[variant].target, random.randbytes(32)))
    bots = [new_stranger(random) if name == "stranger" else load(name) for name in names]
    while not game.winners:
        bot, position = bots[game.round.active], game.seen_from(game.round.active)
        started = time.process_time()
        move = bot(position, random)
        seconds = time.process_time() - started
        yield (game := game.play(move)), move, seconds


def one_game(names: list[str], variant: str, seed: int, number: int) -> tuple[float, list[float]]:
    seat = number % len(names)
    steps = list(play(names[-seat:] + names[:-seat], variant, f"{seed}:{number}"))
    winners = steps[-1][0].winners
    return (seat in winners) / len(winners), [
        time for game, _, time in steps if game.last.by == seat
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="+", metavar="BOT")
    parser.add_argument("--variant", choices=VARIANTS, default="standard", type=str.lower)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int)
    chosen = parser.parse_args()
    if not MIN_SEATS <= len(chosen.bots) <= MAX_SEATS or chosen.games < 2:
        parser.error(f"name {MIN_SEATS} to {MAX_SEATS} bots, for two games or more")
    for name in set(chosen.bots) - {"stranger"}:
        load(name)
    with ProcessPoolExecutor(chosen.processes) as pool:
        game = partial(one_game, chosen.bots, chosen.variant, chosen.seed)
        results = pool.map(game, range(chosen.games), chunksize=5)
        shares, times = zip(*tqdm(results, total=chosen.games, unit="game"), strict=True)
    won, margin = fmean(shares), 1.96 * stdev(shares) / math.sqrt(len(shares))
    milliseconds = 1000 * fmean(seconds for game in times for seconds in game)
    print(
        f"{chosen.bots[0]} against {', '.join(chosen.bots[1:])}, {chosen.variant}: "
        f"wins {won:.1%} ± {margin:.1%} of {chosen.games} games, "
        f"{won * len(chosen.bots):.2f} times its fair share, at {milliseconds:.1f} ms a move"
    )


if __name__ == "__main__":
    main()
