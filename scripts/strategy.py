"""The figures of docs/strategy.md: the expert's habits, and what hints do for a newcomer."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

from nox_client.commands.practice import FIRST_GAME
from nox_protocol.game.game import Game, Setup
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_server.arena.games import play
from nox_server.bots.levels import BOTS

_CARDS = ("1 to 5", "6 to 10", "11 to 15")


def habits(position: Position, move: Move) -> Iterator[tuple[str, bool]]:
    """Each habit that this move had the chance to show, and whether it did."""
    you, kitties, legal = position.you, position.kitties, position.legal_moves()
    own, outcome = move.seat == you, position.outcome(move)
    grown = len(outcome.kitties[move.seat].tops) - len(kitties[move.seat].tops)
    spoils = not own and sum(outcome.kitties[move.seat].tops) < sum(kitties[move.seat].tops)
    cards = _CARDS[(move.card - 1) // 5]
    yield f"a card of {cards} goes to its own kitty", own
    yield f"a card of {cards} spoils another kitty", spoils
    yield "any move spoils", spoils
    yield "any move gives another player a stack", not own and grown > 0
    rivals = {n: position.totals[n] + sum(k.tops) for n, k in enumerate(kitties) if n != you}
    if spoils:
        yield "a spoiler hits the leading rival", rivals[move.seat] == max(rivals.values())
        yield "a spoiler covers 11 or more", (move.onto or 0) >= 11
        yield "a spoiler merges two stacks", grown < 0
    if kitties[you].missing and any(
        position.outcome(each).kitties[you].worth for each in legal if each.seat == you
    ):
        yield "takes its third colour when it can", bool(outcome.kitties[you].worth)
    endings = [points for each in legal if (points := position.outcome(each).points)]
    if endings:
        lead = max(points[you] - max(points[n] for n in rivals) for points in endings)
        how = "10 or more ahead" if lead >= 10 else "0 to 9 ahead" if lead >= 0 else "behind"
        yield f"ends the round when it can, {how}", outcome.points is not None
    elif any(len(kitty.tops) == FULL_KITTY - 2 for kitty in kitties):
        ahead = kitties[you].worth > max(kitties[n].worth for n in rivals)
        fifth = grown > 0 and len(outcome.kitties[move.seat].tops) == FULL_KITTY - 1
        yield f"makes a fifth stack, {'ahead' if ahead else 'not ahead'}", fifth


def watch_experts(seats: int, games: int) -> None:
    seen: dict[str, list[bool]] = defaultdict(list)
    for number in range(games):
        states = play([BOTS["expert"]] * seats, "standard", f"habits {number}", Random(number))
        for before, after in pairwise(states):
            move = Move(after.last.card, after.last.seat, after.last.onto)
            for habit, shown in habits(before.seen_from(before.round.active), move):
                seen[habit].append(shown)
    print(f"{seats} experts, {games} games")
    for habit, each in sorted(seen.items()):
        print(f"  {habit}: {fmean(each):.0%} of {len(each)}")


def newcomer_wins(hints: float, otherwise: str, number: int) -> float:
    """In the game that follows the tutorial. A shared win counts as that share."""
    random, seats = Random(f"newcomer {number}"), len(FIRST_GAME.bots) + 1
    game = Game.begin(Setup(seats, "standard", FIRST_GAME.target or 150, random.randbytes(32)))
    while not game.winners:
        position = game.seen_from(game.round.active)
        level = "easy" if position.you else "expert" if random.random() < hints else otherwise
        careless = level == "random"
        game = game.play(
            random.choice(position.legal_moves()) if careless else BOTS[level](position, random)
        )
    return (0 in game.winners) / len(game.winners)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each kind of newcomer")
    games = parser.parse_args().games
    watch_experts(2, games // 3)
    watch_experts(4, games // 6)
    for hints, otherwise in (
        (1, "easy"),
        (0.5, "easy"),
        (0.5, "random"),
        (0, "easy"),
        (0, "random"),
    ):
        wins = [newcomer_wins(hints, otherwise, number) for number in range(games)]
        margin = 1.96 * stdev(wins) / math.sqrt(games)
        print(f"{hints:.0%} hints, otherwise {otherwise}: wins {fmean(wins):.0%} ± {margin:.0%}")
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
