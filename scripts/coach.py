"""Check the coach's reasons, that luck averages nought, and that the error ignores the opponent."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev

from nox_client.wording.reasons import reasons
from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant, Record
from nox_protocol.game.scoring import VARIANTS
from nox_protocol.game.shuffle import commitment_to
from nox_server.bots.learned.luck import fortunes
from nox_server.bots.learned.search import best_of, evaluate_with_reply
from nox_server.bots.levels import STRENGTHS
from tests.support.coaching import holds

TABLES = [("standard", (7, 2)), ("harsh", (6, 4)), ("standard", (7, 6, 3, 1))]


def slipping(position, random):
    """As medium, but one move in seven is random."""
    slips = random.random() < 1 / 7
    return random.choice(position.legal_moves()) if slips else STRENGTHS[6](position, random)


def play(bots, variant, seed):
    random, players = Random(seed), tuple(Participant(f"P{n}") for n in range(len(bots)))
    secret, target = random.randbytes(32), VARIANTS[variant].target
    fields = 0, variant, target, commitment_to(secret), secret.hex(), players
    game, moves = Game.begin(Record(*fields, ()).setup()), []
    while not game.winners:
        move = bots[game.round.active](game.seen_from(game.round.active), random)
        game = game.play(move)
        moves.append((move.card, move.seat, move.onto))
    return Record(*fields, tuple(moves))


def check_reasons(positions):
    """On mistakes that cost 5 points or more, by bots of strengths 3 to 7."""
    kinds, seed = Counter(), 0
    while kinds.total() < positions:
        random = Random(seed := seed + 1)
        bots = [STRENGTHS[random.randint(3, 7)] for _ in range(random.choice([2, 2, 3, 4, 5, 6]))]
        record = play(bots, random.choice(list(VARIANTS)), seed)
        for game, played in zip(record.states(), record.moves, strict=False):
            position, made = game.seen_from(game.round.active), Move(*played).plain()
            best = best_of(chances := evaluate_with_reply(position, made))
            if chances[best][0] - chances[made][0] >= 0.05:
                found = reasons(position, best, made)[:1]
                assert all(holds(each, game, best, made) for each in found), (seed, game.turn)
                kinds[found[0].kind.name.lower() if found else "no reason"] += 1
    return kinds


def mean_of(thousandths):
    margin = 1.96 * stdev(thousandths) / sqrt(len(thousandths))
    return f"{fmean(thousandths) / 10:+.2f} ± {margin / 10:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["reasons", "luck", "error"])
    parser.add_argument("--count", type=int, default=2000, help="of positions, or of games")
    chosen = parser.parse_args()
    seeds = range(chosen.count)
    if chosen.what == "reasons":
        kinds = check_reasons(chosen.count)
        print(
            f"{kinds.total()} hold:", *(f"{kind} {n}" for kind, n in kinds.most_common()), sep="\n"
        )
    for variant, strengths in TABLES if chosen.what == "luck" else ():
        games = [fortunes(play([STRENGTHS[n] for n in strengths], variant, seed)) for seed in seeds]
        for n, seat in zip(strengths, zip(*games, strict=True), strict=True):
            print(
                f"{variant} {strengths}, strength {n}: {mean_of([each.cards for each in seat])}",
                flush=True,
            )
    for player in (slipping, STRENGTHS[6]) if chosen.what == "error" else ():
        for strength in (2, 8):
            games = (play([player, STRENGTHS[strength]], "standard", seed) for seed in seeds)
            errors = [fortunes(each)[0].error for each in games]
            print(f"{player.__name__} against {strength}: {mean_of(errors)}", flush=True)


if __name__ == "__main__":
    main()
