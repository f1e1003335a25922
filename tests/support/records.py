"""Finished games for tests."""

from random import Random

from msgspec.structs import replace

from nox_protocol.game.cards import COLOUR_OF
from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant, Record
from nox_protocol.game.shuffle import commitment_to
from tests.support.positions import random_game

PLAYERS = (
    Participant("North", contribution="ab" * 32),
    Participant("Zoë [b"),
    Participant("Easy bot", "easy"),
    Participant("West"),
    Participant("Upstairs"),
    Participant("Downstairs"),
)


def random_record(seats=3, seed=0, target=60, **changes):
    random = Random(seed)
    secret = random.randbytes(32)
    commitment = commitment_to(secret)
    record = Record(
        1_800_000_000, "standard", target, commitment, secret.hex(), PLAYERS[:seats], ()
    )
    record = replace(record, **changes)
    moves = [move for _, move in random_game(Game.begin(record.setup()), random)]
    return replace(record, moves=tuple((move.card, move.seat, move.onto) for move in moves))


def scoreless_move(game):
    """Keeps a third colour out of every kitty if it can, and otherwise the damage small."""
    hand, kitties = game.round.hands[game.round.active], game.round.kitties
    for seat, kitty in enumerate(kitties):
        colours = {COLOUR_OF[top] for top in kitty.tops}
        for card in hand:
            if len(colours | {COLOUR_OF[card]}) < 3:
                return Move(card, seat)
    return Move(hand[0], 0, kitties[0].places(hand[0])[0])


def long_game(game, moves):
    """Nobody scores until `moves` have been made."""
    while not game.winners:
        own = Move(game.round.hands[game.round.active][0], game.round.active)
        game = game.play(move := scoreless_move(game) if game.turn < moves else own)
        yield game, move
