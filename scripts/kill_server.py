"""Kill a real server under load, again and again, and check that no seen move is lost."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path
from random import Random

from tqdm import tqdm

from tests.support.killing import kill_repeatedly


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    chosen = parser.parse_args()
    program = Path(sys.executable).with_name("nox-server")
    with tempfile.TemporaryDirectory() as data:
        run = kill_repeatedly(program, data, chosen.kills, Random(chosen.seed), progress=tqdm)
        tally = asyncio.run(run)
    print("Nothing seen was lost:", ", ".join(f"{n:,} {what}" for what, n in tally.items()))


if __name__ == "__main__":
    main()
