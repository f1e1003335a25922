"""What a worker process is asked to do. The server imports this, so NumPy is imported late."""

from random import Random

from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.position import Position
from nox_protocol.game.record import Record
from nox_protocol.game.strength import Strength
from nox_protocol.wire.archive import Luck, Review
from nox_protocol.wire.events import Hint
from nox_server.bots.levels import STRENGTHS


def choose(strength: Strength, position: Position) -> Move:
    return STRENGTHS[strength](position, Random())


def hint(position: Position, turn: int) -> Hint:
    from nox_server.bots.learned.advice import advise

    return advise(position, turn)


def luck(record: Record) -> Luck:
    from nox_server.bots.learned.luck import fortunes

    return Luck(fortunes(record))


def judge(record: Record, seat: int) -> Review | IllegalMoveError:
    from nox_server.bots.learned.review import review

    try:
        return review(record, seat)
    except IllegalMoveError as error:
        return error
