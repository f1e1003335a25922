"""Games in a chosen state. A kitty is written as its top cards."""

from random import Random

from msgspec.structs import replace

from nox_protocol.game.game import Game, Setup
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.round import Round
from nox_protocol.game.scoring import VARIANTS


def kitty(*tops):
    return Kitty.of((top,) for top in tops)


def new_game(seats=2, variant="standard", seed=0):
    return Game.begin(Setup(seats, variant, VARIANTS[variant].target, seed.to_bytes(32, "big")))


def game_with(*kitties, hand, others=(1, 2, 3), deck=(7,) * 20, totals=None, variant="standard"):
    """Seat 0 is to move."""
    hands = (tuple(hand), *[tuple(others)] * (len(kitties) - 1))
    return replace(
        new_game(len(kitties), variant),
        round=Round(hands, tuple(kitty(*tops) for tops in kitties), tuple(deck), 0),
        opener=0,
        totals=tuple(totals or [0] * len(kitties)),
    )


def random_game(game, random):
    """Every state of a game of random moves, with the move that led to it."""
    while not game.winners:
        move = random.choice(game.seen_from(game.round.active).legal_moves())
        game = game.play(move)
        yield game, move


def pairs_of_moves(count):
    """Seeded positions of every size and variant, each with a few pairs of moves."""
    random = Random(0)
    for seed in range(10):
        start = new_game(2 + seed % 5, ("standard", "harsh")[seed % 2], seed)
        start = replace(start, setup=replace(start.setup, target=60))
        for game, _ in random_game(start, random):
            moves = game.seen_from(game.round.active).legal_moves()
            for _ in range(0 if game.winners or len(moves) < 2 else count):
                yield game, *random.sample(moves, 2)
