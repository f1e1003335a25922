"""Actions that change who sits where. Each returns the next state or raises RefusedError."""

from collections.abc import Container, Iterable
from itertools import count

from msgspec.structs import replace

from nox_protocol.game.strength import Kind
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.why_not import require
from nox_server.state.credit import tally
from nox_server.state.lookalikes import look_alike, shapes_of
from nox_server.state.player import Player, bot_name
from nox_server.state.table import Header, Seat, Series, TableState
from nox_server.tables.actions import amend, amend_own_seat, with_seat


def join(state: TableState, player: Player) -> TableState:
    """Take a free seat, or go back to one's own."""
    header = state.header
    require_welcome(state, player)
    if header.seat_of(player.id) is not None:
        return amend_own_seat(state, player, left=False)
    seated = _with_newcomer(
        with_name_freed(player.name, state), Seat(player.name, player.id, program=player.program)
    )
    if header.series is None:
        return seated
    # The bots were there first, but a rematch should look like the game before it.
    order = {number: place for place, number in enumerate(header.series.invited)}
    seats = sorted(seated.header.seats, key=lambda seat: order.get(seat.player or 0, len(order)))
    return amend(seated, seats=tuple(seats))


def join_by_code(state: TableState, player: Player, code: str) -> TableState:
    # It may have been made private while this waited for its turn.
    if state.header.code != code:
        raise RefusedError(Reason.NO_SUCH_TABLE)
    return join(state, player)


def join_rematch(state: TableState, player: Player) -> TableState:
    if not state.header.may_follow(player.id):
        raise RefusedError(Reason.PRIVATE_REMATCH)
    return join(state, player)


def require_welcome(state: TableState, player: Player) -> None:
    require(why_not.come_to_table(player.id in state.header.barred))


def leave(state: TableState, player: Player) -> TableState:
    own = state.header.seat_of(player.id)
    if own is not None and state.game is None and state.header.tournament is None:
        return without(state, own)
    return amend_own_seat(state, player, left=True)


def abandon(state: TableState) -> TableState:
    """Mark every person as having left, so that bots finish the game."""
    seats = tuple(replace(seat, left=seat.bot is None) for seat in state.header.seats)
    return amend(state, seats=seats)


def add_bot(state: TableState, kind: Kind, online: Container[int]) -> TableState:
    """Seat a bot, if need be in a seat that a rematch keeps for somebody who has gone."""
    gone = [player for player in state.header.awaited() if player not in online]
    if gone and _free_seats(state.header, None) < 1:
        state = uninvite(state, max(gone))
    name = name_for(kind, (seat.name for seat in state.header.seats))
    return _with_newcomer(state, Seat(name, bot=kind))


def uninvite(state: TableState, player: int) -> TableState:
    series = state.header.series
    if series is None or player not in state.header.awaited():
        return state
    invited = tuple(each for each in series.invited if each != player)
    return amend(state, series=replace(series, invited=invited))


def bar(state: TableState, player: Player) -> TableState:
    header = state.header
    if header.options.private:
        state = amend(state, removed_in_private=(*header.removed_in_private, player.id))
    return uninvite(amend(state, removed=(*header.removed, player)), player.id)


def rematch_header(finished: TableState, code: str, secret: bytes) -> Header:
    header = finished.header
    invited = tuple(
        seat.player for seat in header.seats if seat.player is not None and not seat.left
    )
    wins = tally(finished)
    people = {name: player for name, player in header.people().items() if name in wins}
    series = Series(finished.room, finished.id, invited, wins, people=people)
    bots = tuple(Seat(seat.name, bot=seat.bot) for seat in header.seats if seat.bot is not None)
    fresh = Header(code, header.options, bots, secret, series=series)
    return replace(fresh, removed=header.removed, removed_in_private=header.removed_in_private)


def name_for(kind: Kind, taken: Iterable[str]) -> str:
    shapes, plain = {shape for name in taken for shape in shapes_of(name)}, bot_name(kind)
    names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    return next(name for name in names if shapes.isdisjoint(shapes_of(name)))


def with_name_freed(name: str, state: TableState) -> TableState:
    """Rename any bot whose name looks like `name`, because names at a table are unique."""
    seats = state.header.seats
    for number, seat in enumerate(seats):
        if seat.bot is not None and look_alike(seat.name, name):
            other = name_for(seat.bot, [name, *(each.name for each in seats)])
            return with_seat(state, number, replace(seat, name=other))
    return state


def _free_seats(header: Header, player: int | None) -> int:
    return header.options.capacity - len(header.seats) - len(header.awaited() - {player})


def _with_newcomer(state: TableState, seat: Seat) -> TableState:
    header = state.header
    require(why_not.new_seat(state.phase, _free_seats(header, seat.player)))
    return amend(state, seats=(*header.seats, seat))


def without(state: TableState, number: int) -> TableState:
    seats = list(state.header.seats)
    gone = seats.pop(number).player
    state, called = amend(state, seats=tuple(seats)), state.header.called
    if called is not None and (called.player == gone or len(state.header.members()) < 2):
        # Or it would start by itself when somebody sits down.
        state = amend(state, called=None)
    return uninvite(state, gone or 0)
