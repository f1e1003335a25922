"""Actions that set up and play a game. Each returns the next state or raises RefusedError."""

from collections.abc import Callable

from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.move import MIN_SEATS, IllegalMoveError, Move, pack_move
from nox_protocol.game.shuffle import commitment_to
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Phase
from nox_protocol.wire.requests import Configure, Contribute, Create
from nox_server.state.player import Player
from nox_server.state.table import Options, Seat, TableState

Action = Callable[[TableState], TableState]
Settled = Callable[[RefusedError | None], None]
"""Called once for each action: with None after its views went out, or with why it was refused."""

_WISHES = ("variant", "target", "timer", "private", "hints", "reserve")
_NOT_NOW = {
    "waiting": "The game has not started yet.",
    "playing": "That game has already started.",
    "over": "That game is over.",
}


def with_wishes(options: Options, wish: Create | Configure) -> Options:
    wished = {name: getattr(wish, name) for name in _WISHES}
    wished["capacity"] = wish.seats
    if wish.variant not in (None, options.variant):
        options = replace(options, target=None)
    return replace(options, **{name: value for name, value in wished.items() if value is not None})


def configure(state: TableState, wish: Configure, private_code: str) -> TableState:
    if (
        state.phase != "playing"
        or replace(wish, timer=None, reserve=None, speed=None) != Configure()
    ):
        require_phase(state, "waiting")
    header = state.header
    options = with_wishes(header.options, wish)
    if wish.speed is not None:
        require_practice(state)
        options = replace(options, speed=wish.speed)
    taken = len(header.seats) + len(header.awaited())
    if options.capacity < taken:
        raise RefusedError(Code.NOT_ALLOWED, f"{taken} seats are taken; free one first.")
    return with_options(state, options, private_code)


def with_options(state: TableState, options: Options, private_code: str) -> TableState:
    """The one place where a table's access changes."""
    code, series = state.header.code, state.header.series
    if options.private != state.header.options.private:
        # The whole lobby has seen the old code.
        code = private_code if options.private else code
        series = series and replace(series, access_changed=not series.access_changed)
    return amend(state, options=options, code=code, series=series)


def contribute(state: TableState, player: Player, request: Contribute) -> TableState:
    header, own = state.header, state.header.seat_of(player.id)
    if own is None or request.commitment != commitment_to(header.secret):
        raise RefusedError(Code.NOT_ALLOWED, "You have no seat at a table with that commitment.")
    if header.started or header.seats[own].contribution is not None:
        return state
    state = amend_own_seat(state, player, contribution=request.randomness)
    header = state.header
    ready = all(seat.bot or seat.contribution for seat in header.seats) and not header.awaited()
    # Everybody has agreed to a rematch, so it needs no further key.
    full = len(header.seats) == header.options.capacity
    return start(state) if header.series is not None and ready and full else state


def start(state: TableState) -> TableState:
    require_phase(state, "waiting")
    seated = len(state.header.seats)
    if seated < MIN_SEATS:
        raise RefusedError(
            Code.NOT_ALLOWED, "A game needs two players: wait for a friend or add a bot."
        )
    options = replace(state.header.options, capacity=seated, hints=state.header.hints)
    alone = sum(seat.bot is None for seat in state.header.seats) == 1
    practice = alone and state.header.hints
    header = replace(state.header, options=options, started=True, practice=practice)
    return TableState(state.id, header, game=Game.begin(header.setup()))


def pause(state: TableState, *, paused: bool) -> TableState:
    require_phase(state, "playing")
    header, called, turn = state.header, state.header.called, state.game.turn if state.game else 0
    if paused and not header.paused and called is not None:
        lasts = {"start": 0, "move": 1, "pause": len(header.seats)}[called.kind]
        if turn < called.turn + lasts:
            raise RefusedError(Code.NOT_ALLOWED, "The clock was called, so there is no pause yet.")
    return amend(state, paused=paused, adjourned=header.adjourned and paused)


def resume(state: TableState) -> TableState:
    """End an adjournment, if there still is one."""
    return amend(state, paused=False, adjourned=False) if state.header.adjourned else state


def play_as(
    state: TableState, player: Player, turn: int, move: Move, overtime: float
) -> TableState:
    game = require_turn(state, player, turn)
    if state.header.adjourned:
        raise RefusedError(Code.NOT_ALLOWED, "The game is adjourned; resume it first.")
    if state.header.paused:
        raise RefusedError(Code.NOT_ALLOWED, "The host has paused the game.")
    return play(state, game, move, overtime)


def play(state: TableState, game: Game, move: Move, overtime: float = 0) -> TableState:
    if overtime:
        seat = state.header.seats[game.round.active]
        spent = replace(seat, overtime=round(seat.overtime + overtime, 1))
        state = with_seat(state, game.round.active, spent)
    try:
        after = game.play(move)
    except IllegalMoveError as error:
        raise RefusedError(Code.ILLEGAL_MOVE, str(error)) from error
    return TableState(state.id, state.header, state.moves + pack_move(move), after)


def require_turn(state: TableState, player: Player, turn: int) -> Game:
    game = state.game
    if turn != (game.turn if game else 0):
        raise RefusedError(Code.STALE_TURN, "The table has moved on, so that came too late.")
    if game is None or game.winners:
        raise RefusedError(Code.NOT_YOUR_TURN, "No game is running at this table.")
    active = state.header.seats[game.round.active]
    if active.player != player.id or active.left:
        raise RefusedError(Code.NOT_YOUR_TURN, f"It is {active.name}'s turn.")
    return game


def require_practice(state: TableState) -> None:
    require_phase(state, "playing")
    if not state.header.practice:
        raise RefusedError(Code.NOT_ALLOWED, "That is for one person against bots, with hints on.")


def require_phase(state: TableState, phase: Phase) -> None:
    if state.phase != phase:
        early = (state.phase, phase) == ("playing", "over")
        raise RefusedError(
            Code.NOT_ALLOWED, "Finish this game first." if early else _NOT_NOW[state.phase]
        )


def amend(state: TableState, **changes: object) -> TableState:
    return replace(state, header=replace(state.header, **changes))


def amend_own_seat(state: TableState, player: Player, **changes: object) -> TableState:
    """No change for somebody without a seat."""
    if (own := state.header.seat_of(player.id)) is None:
        return state
    return with_seat(state, own, replace(state.header.seats[own], **changes))


def with_seat(state: TableState, number: int, seat: Seat) -> TableState:
    seats = state.header.seats
    return amend(state, seats=(*seats[:number], seat, *seats[number + 1 :]))
