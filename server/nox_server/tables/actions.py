"""What can happen to a table. Each action returns the next state or raises RefusedError."""

from itertools import count

from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.move import MIN_SEATS, IllegalMoveError, Move, pack_move
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Level
from nox_protocol.wire.requests import Configure
from nox_protocol.wire.text import name_key
from nox_server.player import Player
from nox_server.tables.state import Seat, TableState


def join(state: TableState, player: Player) -> TableState:
    """Take a free seat, or go back to one's own."""
    own = state.header.seat_of(player.id)
    if own is not None:
        return _with_seat(state, own, replace(state.header.seats[own], left=False))
    return _with_newcomer(state, Seat(player.name, player=player.id))


def leave(state: TableState, player: Player) -> TableState:
    own = state.header.seat_of(player.id)
    if own is None:
        return state
    if state.game is None:
        return _with_seat(state, own, None)
    return _with_seat(state, own, replace(state.header.seats[own], left=True))


def add_bot(state: TableState, level: Level) -> TableState:
    taken = {name_key(seat.name) for seat in state.header.seats}
    plain = f"{level.capitalize()} bot"
    names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    name = next(name for name in names if name_key(name) not in taken)
    return _with_newcomer(state, Seat(name, bot=level))


def remove(state: TableState, name: str) -> TableState:
    _require_waiting(state)
    for number, seat in enumerate(state.header.seats):
        if seat.bot is not None and name_key(seat.name) == name_key(name):
            return _with_seat(state, number, None)
    raise RefusedError(Code.NOT_ALLOWED, "No bot of that name is at this table.")


def configure(state: TableState, wish: Configure) -> TableState:
    _require_waiting(state)
    options, seated = state.header.options, len(state.header.seats)
    options = replace(
        options, variant=wish.variant or options.variant, capacity=wish.seats or options.capacity
    )
    if options.capacity < seated:
        raise RefusedError(Code.NOT_ALLOWED, f"{seated} seats are taken; free one first.")
    return replace(state, header=replace(state.header, options=options))


def start(state: TableState) -> TableState:
    _require_waiting(state)
    seated = len(state.header.seats)
    if seated < MIN_SEATS:
        raise RefusedError(
            Code.NOT_ALLOWED, "A game needs two players: wait for a friend or add a bot."
        )
    options = replace(state.header.options, capacity=seated)
    header = replace(state.header, options=options, started=True)
    return TableState(state.id, header, game=Game.begin(header.setup()))


def play_as(state: TableState, player: Player, turn: int, move: Move) -> TableState:
    seat = state.header.seat_of(player.id)
    watching = seat is None or state.header.seats[seat].left
    return play(state, None if watching else seat, turn, move)


def play(state: TableState, seat: int | None, turn: int, move: Move) -> TableState:
    game = state.game
    if turn != (game.turn if game else 0):
        raise RefusedError(Code.STALE_TURN, "The table has moved on, so that move was not made.")
    if game is None or game.winners:
        raise RefusedError(Code.NOT_YOUR_TURN, "No game is running at this table.")
    if seat != game.round.active:
        active = state.header.seats[game.round.active]
        raise RefusedError(Code.NOT_YOUR_TURN, f"It is {active.name}'s turn.")
    try:
        after = game.play(move)
    except IllegalMoveError as error:
        raise RefusedError(Code.ILLEGAL_MOVE, str(error)) from error
    return TableState(state.id, state.header, state.moves + pack_move(move), after)


def _require_waiting(state: TableState) -> None:
    if state.game is not None:
        raise RefusedError(Code.NOT_ALLOWED, "That game has already started.")


def _with_newcomer(state: TableState, seat: Seat) -> TableState:
    _require_waiting(state)
    seated = len(state.header.seats)
    if seated >= state.header.options.capacity:
        raise RefusedError(Code.TABLE_FULL, "Every seat at that table is taken.")
    return _with_seat(state, seated, seat)


def _with_seat(state: TableState, number: int, seat: Seat | None) -> TableState:
    seats = list(state.header.seats)
    seats[number : number + 1] = [] if seat is None else [seat]
    return replace(state, header=replace(state.header, seats=tuple(seats)))
