"""The flags, the progress bar and the result."""

import argparse
import json
import math
import os
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from nox_protocol import __version__
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS
from nox_protocol.game.position import Position
from nox_protocol.game.scoring import VARIANTS
from nox_protocol.game.strength import kind_named
from nox_server.arena.games import FaultError, Match
from nox_server.arena.processes import results
from nox_stdio import prepare_output

_FORFEITS_SHOWN = 3
_Z = 1.96


def main() -> int:
    prepare_output(errors="backslashreplace")
    parser = _parser()
    asked = parser.parse_intermixed_args()
    if not MIN_SEATS <= len(asked.bots) <= MAX_SEATS:
        parser.error(f"name {MIN_SEATS} to {MAX_SEATS} bots")
    if not (asked.games > 0 and asked.cores > 0 and asked.move_seconds > 0):
        parser.error("--games, --cores and --move-seconds must be above 0")
    match = Match(tuple(asked.bots), asked.games, asked.variant, asked.seed, asked.move_seconds)
    try:
        wins, forfeits = _run(match, asked.cores)
    except FaultError as error:
        parser.exit(2, f"{match.names[error.fault.bot]} cannot be loaded: it {error.fault.what}\n")
    except ChildProcessError as error:
        parser.exit(1, f"{error}\n")
    except KeyboardInterrupt:
        return 130
    rows = [
        (name, share := wins[n] / match.games, _interval(share, match.games), forfeits[n])
        for n, name in enumerate(match.names)
    ]
    if asked.json:
        keys = "name", "share", "interval", "forfeits"
        bots = [dict(zip(keys, row, strict=True)) for row in rows]
        options = {"games": match.games, "variant": match.variant, "seed": match.seed}
        print(json.dumps(options | {"bots": bots}))
        return 0
    width = max(map(len, ("bot", *match.names)))
    print(f"Games: {match.games}, {match.variant}, seed {match.seed}.")
    print(f"{'bot':{width}}    wins      95% interval  forfeits")
    for name, share, (low, high), lost in rows:
        print(f"{name:{width}}  {share:6.1%}  {low:6.1%} to {high:6.1%}  {lost:8}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "nox-arena",
        description="Play bots against each other, with the seats rotated over the same deals. "
        "A bot that raises, hangs or plays illegally forfeits that game.",
    )
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    add = parser.add_argument
    kinds = "easy, medium, hard, expert, a strength from 1 to 8, or FILE.py:FUNCTION"
    add("bots", nargs="+", metavar="BOT", type=_bot, help=kinds)
    add("--games", type=int, default=1000, metavar="N", help="default: 1000")
    add("--variant", choices=VARIANTS, default="standard", type=str.lower)
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same result")
    add("--json", action="store_true", help="print the result as one JSON object")
    add("--move-seconds", type=float, default=5, metavar="S", help="longer is a hang; default: 5")
    # Windows cannot wait for more than 63 processes.
    add("--cores", type=int, default=min(cores or 1, 60), metavar="N", help="default: all")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _bot(name: str) -> str:
    if not kind_named(name.lower()):
        path, _, function = name.rpartition(":")
        if not (path and function.isidentifier()):
            raise argparse.ArgumentTypeError(
                f"{name} is not a level, a strength from 1 to 8, or FILE.py:FUNCTION"
            )
        if not Path(path).is_file():
            raise argparse.ArgumentTypeError(f"there is no file {path}")
    return name


def _run(match: Match, cores: int) -> tuple[list[float], Counter[int]]:
    wins, forfeits, drawn = [0.0] * len(match.names), Counter[int](), sys.stderr.isatty()
    with (
        closing(results(match, cores)) as games,
        click.progressbar(games, match.games, hidden=not drawn, file=sys.stderr) as bar,
    ):
        previous = None
        for number, (winners, fault) in enumerate(bar, start=1):
            for each in winners:
                wins[each] += 1 / len(winners)
            if fault is None:
                continue
            forfeits[fault.bot] += 1
            told = f"{match.names[fault.bot]} {fault.what}"
            if fault.position and forfeits[fault.bot] <= _FORFEITS_SHOWN:
                print(f"\nGame {number} is forfeited: {told}", file=sys.stderr)
                print(_picture(fault.position), file=sys.stderr)
            elif not fault.position and fault != previous:
                print(f"\n{told}", file=sys.stderr)
            previous = fault
    return wins, forfeits


def _picture(position: Position) -> str:
    lines = [f"Position: seat {position.you} holds {position.hand}; {position.deck} to draw."]
    for seat, (kitty, total) in enumerate(zip(position.kitties, position.totals, strict=True)):
        lines.append(f"  seat {seat}: total {total}, worth {kitty.worth}, stacks {kitty.stacks}")
    return "\n".join(lines)


def _interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's, which is also right for a bot that wins all or nothing."""
    pull = _Z**2 / games
    margin = math.sqrt(pull * max(share * (1 - share), 0) + pull**2 / 4)
    low, high = ((share + pull / 2 + side * margin) / (1 + pull) for side in (-1, 1))
    return max(low, 0), min(high, 1)
