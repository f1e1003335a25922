"""Play many games through the real server code under simulated faults."""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from tests.support.simulation import GAMES_IN_AN_EVENING, simulate


def evening(seed: int) -> Counter[str]:
    try:
        done = simulate(seed)
    except Exception as error:
        told = "".join(traceback.format_exception(error))
        print(f"\n{told}Replay it with: --seed {seed} --games 1", flush=True)
        return Counter(failures=1)
    moves = sum(map(len, done.referee.moves.values()))
    counts = Counter(done.faults) + Counter(games=GAMES_IN_AN_EVENING, moves=moves)
    if done.club is not None:
        counts["requests by outsiders"] = done.club.tried.total()
        counts["private tables"] = len(done.club.private_codes)
    if done.pub is not None:
        counts.update(f"evenings with {thing}" for thing in done.pub.done)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first evening")
    parser.add_argument("--processes", type=int)
    chosen = parser.parse_args()
    seeds = range(chosen.seed, chosen.seed + -(-chosen.games // GAMES_IN_AN_EVENING))
    pool = ProcessPoolExecutor(chosen.processes)
    try:
        results = pool.map(evening, seeds, chunksize=20)
        totals = sum(tqdm(results, total=len(seeds), unit="evening", file=sys.stderr), Counter())
    finally:
        pool.shutdown(cancel_futures=True)
    if totals["failures"]:
        raise SystemExit(f"{totals['failures']:,} of {len(seeds):,} evenings failed.")
    print("No invariant broke:", ", ".join(f"{n:,} {what}" for what, n in totals.most_common()))


if __name__ == "__main__":
    main()
