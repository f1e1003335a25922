"""Actions of a practice game.

One that is restarted, taken back or played on is a new game with a new id, so no client ever sees
a game run backwards. It takes the old one's place at the table, and on disk in one transaction.
"""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.move import PACKED_BYTES, IllegalMoveError, Move, pack_move, unpack_moves
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Level
from nox_protocol.wire.requests import PlayOn, Practise
from nox_server.state.player import Player
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.tables import actions, seating

_IN_PLACE_OF_A_PERSON: Level = "hard"
# Far more than any real game has, and few enough to replay without holding up other tables.
_MOST_MOVES = 2000


def dealt(empty: TableState, player: Player, wish: Practise) -> TableState:
    options = Options(wish.variant, len(wish.bots) + 1, wish.target, private=True, hints=True)
    options = replace(options, speed=wish.speed or "normal")
    state = seating.join(actions.amend(empty, options=options), player)
    for level in wish.bots:
        state = seating.add_bot(state, level, ())
    return actions.start(state)


def played_on(empty: TableState, player: Player, wish: PlayOn) -> TableState:
    record, seats = wish.record, list[Seat]()
    if wish.seat >= len(record.players):
        raise RefusedError(Code.BAD_MESSAGE, "That game has no such seat.")
    for number, each in enumerate(record.players):
        level = next((bot for bot in get_args(Level) if bot == each.bot), _IN_PLACE_OF_A_PERSON)
        name = seating.name_for(level, [player.name, *(seat.name for seat in seats)])
        seat = Seat(player.name, player.id) if number == wish.seat else Seat(name, bot=level)
        seats.append(replace(seat, contribution=each.contribution))
    options = Options(record.variant, len(seats), record.target, private=True, hints=True)
    options = replace(options, speed=wish.speed or "normal")
    header = Header(empty.header.code, options, tuple(seats), bytes.fromhex(record.secret))
    return _after(empty.id, header, [Move(*move) for move in record.moves])


def replaced(old: TableState, player: Player, new: TableState) -> TableState:
    _require_own(old, player)
    header = actions.with_options(old, new.header.options, new.header.code).header
    return actions.amend(new, code=header.code, barred=header.barred, series=header.series)


def taken_back(old: TableState, player: Player, number: int) -> TableState:
    """Up to the person's latest move."""
    _require_own(old, player)
    _require_short(len(old.moves) // PACKED_BYTES)
    turn, own, moves = None, old.header.seat_of(player.id), list(unpack_moves(old.moves))
    game = Game.begin(old.header.setup())
    for move in moves:
        turn = game.turn if game.round.active == own else turn
        game = game.play(move)
    if turn is None:
        raise RefusedError(Code.NOT_ALLOWED, "You have not made a move yet.")
    return _after(number, replace(old.header, called=None, forfeited=None), moves[:turn])


def abandoned(old: TableState, player: Player, secret: bytes) -> TableState:
    """An empty table, which is deleted and closed like any other."""
    _require_own(old, player)
    header = old.header
    return TableState(old.id, Header(header.code, header.options, (), secret, series=header.series))


def _require_own(state: TableState, player: Player) -> None:
    actions.require_practice(state)
    if player.id not in state.header.members():
        raise RefusedError(Code.NOT_ALLOWED, "That is somebody else's game.")


def _after(number: int, header: Header, moves: Sequence[Move]) -> TableState:
    _require_short(len(moves))
    header = replace(header, started=True, practice=True, altered=True)
    try:
        game = Game.replay(header.setup(), moves)
    except IllegalMoveError as error:
        raise RefusedError(Code.ILLEGAL_MOVE, f"That game cannot be replayed. {error}") from error
    if game.winners:
        raise RefusedError(Code.NOT_ALLOWED, "That game is over; go back a move to play on.")
    return TableState(number, header, b"".join(map(pack_move, moves)), game)


def _require_short(moves: int) -> None:
    if moves > _MOST_MOVES:
        raise RefusedError(Code.NOT_ALLOWED, f"That works only in the first {_MOST_MOVES} moves.")
