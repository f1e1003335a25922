"""Actions that set up and play a game. Each returns the next state or raises RefusedError."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.move import IllegalMoveError, Move, pack_move
from nox_protocol.game.shuffle import commitment_to
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import Configure, Contribute, Create
from nox_protocol.wire.why_not import require
from nox_server.state.player import Player
from nox_server.state.table import Options, Seat, TableState

Action = Callable[[TableState], TableState]
Settled = Callable[[RefusedError | None], None]
"""Called once for each action: with None after its views went out, or with why it was refused."""

_REQUESTABLE = ("variant", "target", "timer", "private", "hints", "reserve")


class _Turn(Struct, gc=False):
    you: int | None
    active: int | None
    seats: tuple[Seat, ...]
    paused: bool
    adjourned: bool


def with_requested_options(options: Options, request: Create | Configure) -> Options:
    requested = {name: getattr(request, name) for name in _REQUESTABLE}
    requested["capacity"] = request.seats
    if request.variant not in (None, options.variant):
        options = replace(options, target=None)
    return replace(
        options, **{name: value for name, value in requested.items() if value is not None}
    )


def configure(state: TableState, request: Configure, private_code: str) -> TableState:
    if (
        state.phase != "playing"
        or replace(request, timer=None, reserve=None, speed=None) != Configure()
    ):
        require(why_not.in_phase(state.phase, "waiting"))
    header = state.header
    options = with_requested_options(header.options, request)
    if request.speed is not None:
        options = replace(options, speed=request.speed)
    taken = len(header.seats) + len(header.awaited())
    if options.capacity < taken:
        raise RefusedError(Reason.SEATS_TAKEN, count=taken)
    return with_options(state, options, private_code)


def with_options(state: TableState, options: Options, private_code: str) -> TableState:
    """Set a table's options. This is the only place where it turns private or public."""
    code, series = state.header.code, state.header.series
    if options.private != state.header.options.private:
        # The whole lobby has seen the old code.
        code = private_code if options.private else code
        series = series and replace(series, access_changed=not series.access_changed)
    return amend(state, options=options, code=code, series=series)


def contribute(state: TableState, player: Player, request: Contribute) -> TableState:
    header, own = state.header, state.header.seat_of(player.id)
    if own is None or request.commitment != commitment_to(header.secret):
        raise RefusedError(Reason.WRONG_COMMITMENT)
    if header.started or header.seats[own].contribution is not None:
        return state
    state = amend_own_seat(state, player, contribution=request.randomness)
    header = state.header
    ready = all(seat.bot or seat.contribution for seat in header.seats) and not header.awaited()
    # Everybody has agreed to a rematch or a tournament, so it needs no further key.
    full = len(header.seats) == header.options.capacity
    return start(state) if (header.series or header.tournament) and ready and full else state


def start(state: TableState) -> TableState:
    seated = len(state.header.seats)
    options = replace(state.header.options, capacity=seated)
    header = replace(state.header, options=options, started=True)
    alone = sum(seat.bot is None for seat in header.seats) == 1
    header = replace(header, practice=alone and header.hints)
    return TableState(state.id, header, game=Game.begin(header.setup()))


def pause(state: TableState, *, paused: bool) -> TableState:
    return amend(state, paused=paused, adjourned=state.header.adjourned and paused)


def resume(state: TableState) -> TableState:
    """End an adjournment, if there still is one."""
    return amend(state, paused=False, adjourned=False) if state.header.adjourned else state


def play_as(
    state: TableState, player: Player, turn: int, move: Move, overtime: float
) -> TableState:
    require_turn(state, turn)
    header, game = state.header, state.game
    active = None if game is None or game.winners else game.round.active
    you = header.seat_held_by(player.id)
    if refusal := why_not.play(_Turn(you, active, header.seats, header.paused, header.adjourned)):
        raise refusal
    assert game is not None
    return play(state, game, move, overtime)


def play(
    state: TableState,
    game: Game,
    move: Move,
    overtime: float = 0,
    *,
    by_bot: bool = False,
    hurried: int = 0,
) -> TableState:
    seat = state.header.seats[game.round.active]
    if overtime:
        spent = replace(seat, overtime=round(seat.overtime + overtime, 1))
        state = with_seat(state, game.round.active, spent)
    try:
        after = game.play(move)
    except IllegalMoveError as error:
        raise RefusedError.of_move(error) from error
    packed = pack_move(move, stand_in=by_bot and seat.bot is None, hurried=hurried)
    return TableState(state.id, state.header, state.moves + packed, after)


def require_turn(state: TableState, turn: int) -> None:
    if turn != (state.game.turn if state.game else 0):
        raise RefusedError(Reason.STALE_TURN)


def amend(state: TableState, **changes: object) -> TableState:
    return replace(state, header=replace(state.header, **changes))


def amend_own_seat(state: TableState, player: Player, **changes: object) -> TableState:
    """Change fields of the player's seat, if they have one."""
    if (own := state.header.seat_of(player.id)) is None:
        return state
    return with_seat(state, own, replace(state.header.seats[own], **changes))


def with_seat(state: TableState, number: int, seat: Seat) -> TableState:
    seats = state.header.seats
    return amend(state, seats=(*seats[:number], seat, *seats[number + 1 :]))
