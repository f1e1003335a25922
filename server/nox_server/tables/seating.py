"""Actions that change who sits where. Each returns the next state or raises RefusedError."""

from itertools import count

from msgspec.structs import replace

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Level
from nox_protocol.wire.text import name_key
from nox_server.player import Player
from nox_server.tables.actions import amend, require_phase, with_seat
from nox_server.tables.state import Header, Seat, Series, TableState


def join(state: TableState, player: Player) -> TableState:
    """Take a free seat, or go back to one's own."""
    header, own = state.header, state.header.seat_of(player.id)
    if own is not None:
        return with_seat(state, own, replace(header.seats[own], left=False))
    if player.id in header.barred:
        raise RefusedError(Code.NOT_ALLOWED, "The host has removed you from that table.")
    seated = _with_newcomer(state, Seat(player.name, player=player.id))
    if header.series is None:
        return seated
    # The bots were there first, but a rematch should look like the game before it.
    order = {number: place for place, number in enumerate(header.series.invited)}
    seats = sorted(seated.header.seats, key=lambda seat: order.get(seat.player or 0, len(order)))
    return amend(seated, seats=tuple(seats))


def leave(state: TableState, player: Player) -> TableState:
    own = state.header.seat_of(player.id)
    if own is None:
        return state
    if state.game is None:
        return _without(state, own)
    return with_seat(state, own, replace(state.header.seats[own], left=True))


def abandon(state: TableState) -> TableState:
    """Everybody leaves."""
    seats = tuple(replace(seat, left=seat.bot is None) for seat in state.header.seats)
    return amend(state, seats=seats)


def add_bot(state: TableState, level: Level) -> TableState:
    taken = {name_key(seat.name) for seat in state.header.seats}
    plain = f"{level.capitalize()} bot"
    names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    name = next(name for name in names if name_key(name) not in taken)
    return _with_newcomer(state, Seat(name, bot=level))


def remove(state: TableState, host: Player, name: str) -> TableState:
    require_phase(state, "waiting")
    for number, seat in enumerate(state.header.seats):
        if name_key(seat.name) == name_key(name) and seat.player != host.id:
            barred = () if seat.player is None else (seat.player,)
            return amend(_without(state, number), barred=state.header.barred + barred)
    raise RefusedError(Code.NOT_ALLOWED, "Nobody else of that name is at this table.")


def ask_for_seat(state: TableState, player: Player, seat: int) -> TableState:
    require_phase(state, "playing")
    header = state.header
    if header.seat_of(player.id) is not None:
        raise RefusedError(Code.NOT_ALLOWED, "You have a seat in this game; join it instead.")
    if player.id in header.barred:
        raise RefusedError(Code.NOT_ALLOWED, "The host has already said no.")
    if seat >= len(header.seats) or header.seats[seat].bot is None:
        raise RefusedError(Code.NOT_ALLOWED, "Only a bot's seat can be taken over.")
    return amend(state, applicant=player, wanted_seat=seat)


def answer_applicant(state: TableState, name: str, *, agree: bool, here: bool) -> TableState:
    require_phase(state, "playing")
    header, applicant = state.header, state.header.applicant
    if applicant is None or not here or name_key(applicant.name) != name_key(name):
        raise RefusedError(Code.NOT_ALLOWED, "Nobody of that name is asking for a seat.")
    if not agree:
        return amend(state, applicant=None, barred=(*header.barred, applicant.id))
    seat = Seat(applicant.name, player=applicant.id, latecomer=True)
    return with_seat(amend(state, applicant=None), header.wanted_seat, seat)


def go_again(state: TableState, player: Player) -> TableState:
    own = state.header.seat_of(player.id)
    if own is None:
        return state
    return with_seat(state, own, replace(state.header.seats[own], again=True))


def uninvite(state: TableState, player: int) -> TableState:
    series = state.header.series
    if series is None or player not in state.header.awaited():
        return state
    invited = tuple(each for each in series.invited if each != player)
    return amend(state, series=replace(series, invited=invited))


def rematch_header(finished: TableState, code: str, secret: bytes) -> Header:
    header = finished.header
    invited = tuple(
        seat.player for seat in header.seats if seat.player is not None and not seat.left
    )
    series = Series(finished.room, finished.id, invited, finished.wins())
    bots = tuple(seat for seat in header.seats if seat.bot is not None)
    return Header(code, header.options, bots, secret, series=series)


def _with_newcomer(state: TableState, seat: Seat) -> TableState:
    require_phase(state, "waiting")
    header = state.header
    if len(header.seats) + len(header.awaited() - {seat.player}) >= header.options.capacity:
        raise RefusedError(Code.TABLE_FULL, "Every seat at that table is taken.")
    return amend(state, seats=(*header.seats, seat))


def _without(state: TableState, number: int) -> TableState:
    seats = list(state.header.seats)
    gone = seats.pop(number).player
    return uninvite(amend(state, seats=tuple(seats)), gone or 0)
