"""Actions of a practice game.

One that is restarted, taken back or played on is a new game with a new id, so no client ever sees
a game run backwards. It takes the old one's place at the table, and on disk in one transaction.
"""

from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.move import PACKED_BYTES, IllegalMoveError, Move, pack_move, unpack_moves
from nox_protocol.game.strength import Kind, kind_named
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import PlayOn, Practise
from nox_protocol.wire.why_not import require
from nox_server.state.player import Player
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.tables import actions, seating

_IN_PLACE_OF_A_PERSON: Kind = "hard"


def dealt(empty: TableState, player: Player, request: Practise) -> TableState:
    options = Options(request.variant, len(request.bots) + 1, request.target, private=True)
    options = replace(options, speed=request.speed or "normal")
    state = seating.join(actions.amend(empty, options=options), player)
    for kind in request.bots:
        state = seating.add_bot(state, kind, ())
    return actions.start(state)


def played_on(empty: TableState, player: Player, request: PlayOn) -> TableState:
    record, seats = request.record, list[Seat]()
    if request.seat >= len(record.players):
        raise RefusedError(Reason.SEAT_NOT_IN_RECORD)
    for number, each in enumerate(record.players):
        kind = each.strength or kind_named(each.bot) or _IN_PLACE_OF_A_PERSON
        name = seating.name_for(kind, [player.name, *(seat.name for seat in seats)])
        seat = Seat(player.name, player.id) if number == request.seat else Seat(name, bot=kind)
        seats.append(replace(seat, contribution=each.contribution))
    options = Options(record.variant, len(seats), record.target, private=True)
    options = replace(options, speed=request.speed or "normal")
    header = Header(empty.header.code, options, tuple(seats), bytes.fromhex(record.secret))
    return _after(empty.id, header, b"".join(pack_move(Move(*move)) for move in record.moves))


def replaced(old: TableState, new: TableState) -> TableState:
    header = actions.with_options(old, new.header.options, new.header.code).header
    return actions.amend(new, code=header.code, removed=header.removed, series=header.series)


def taken_back(old: TableState, player: Player, number: int) -> TableState:
    """The game as it was before the person's latest move, under the new id `number`."""
    own, movers = old.header.seat_of(player.id), old.game.movers() if old.game else ()
    turn = max((turn for turn, mover in enumerate(movers) if mover == own), default=0)
    header = replace(old.header, called=None, forfeited=None)
    return _after(number, header, old.moves[: PACKED_BYTES * turn])


def abandoned(old: TableState, secret: bytes) -> TableState:
    """An empty table, which is deleted and closed like any other."""
    header = old.header
    return TableState(old.id, Header(header.code, header.options, (), secret, series=header.series))


def _after(number: int, header: Header, moves: bytes) -> TableState:
    require(why_not.practice_length(len(moves) // PACKED_BYTES))
    header = replace(header, started=True, practice=True, altered=True)
    try:
        game = Game.replay(header.setup(), unpack_moves(moves))
    except IllegalMoveError as error:
        raise RefusedError(Reason.CANNOT_REPLAY, problem=str(error)) from error
    if game.winners:
        raise RefusedError(Reason.NOTHING_TO_PLAY_ON)
    return TableState(number, header, moves, game)
