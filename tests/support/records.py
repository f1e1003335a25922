"""Finished games for tests."""

from random import Random

from msgspec.structs import replace

from nox_protocol.game.game import Game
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
