"""Actions that change who sits where. Each returns the next state or raises RefusedError."""

from collections.abc import Container, Iterable
from itertools import count

from msgspec.structs import replace

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Level
from nox_protocol.wire.text import name_key
from nox_server.state.lookalikes import look_alike, shapes_of
from nox_server.state.player import Player, bot_name
from nox_server.state.table import Header, Seat, Series, TableState
from nox_server.tables.actions import amend, amend_own_seat, require_phase, with_seat


def join(state: TableState, player: Player) -> TableState:
    """Take a free seat, or go back to one's own."""
    header = state.header
    if header.seat_of(player.id) is not None:
        return amend_own_seat(state, player, left=False)
    if player.id in header.barred:
        raise RefusedError(Code.NOT_ALLOWED, "The host has removed you from that table.")
    seated = _with_newcomer(_freeing(player.name, state), Seat(player.name, player=player.id))
    if header.series is None:
        return seated
    # The bots were there first, but a rematch should look like the game before it.
    order = {number: place for place, number in enumerate(header.series.invited)}
    seats = sorted(seated.header.seats, key=lambda seat: order.get(seat.player or 0, len(order)))
    return amend(seated, seats=tuple(seats))


def leave(state: TableState, player: Player) -> TableState:
    own = state.header.seat_of(player.id)
    if own is not None and state.game is None:
        return _without(state, own)
    return amend_own_seat(state, player, left=True)


def abandon(state: TableState) -> TableState:
    """Everybody leaves."""
    seats = tuple(replace(seat, left=seat.bot is None) for seat in state.header.seats)
    return amend(state, seats=seats)


def add_bot(state: TableState, level: Level, online: Container[int]) -> TableState:
    """If need be, the bot takes a seat that a rematch keeps for somebody who has gone."""
    gone = [player for player in state.header.awaited() if player not in online]
    if gone and not _has_room(state.header, None):
        state = uninvite(state, max(gone))
    name = _name_for(level, (seat.name for seat in state.header.seats))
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
    return with_seat(amend(_freeing(seat.name, state), applicant=None), header.wanted_seat, seat)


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


def _name_for(level: Level, taken: Iterable[str]) -> str:
    shapes, plain = {shape for name in taken for shape in shapes_of(name)}, bot_name(level)
    names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    return next(name for name in names if shapes.isdisjoint(shapes_of(name)))


def _freeing(name: str, state: TableState) -> TableState:
    """Names at a table are unique, so a bot gives up its own to a person who has it too."""
    seats = state.header.seats
    for number, seat in enumerate(seats):
        if seat.bot is not None and look_alike(seat.name, name):
            other = _name_for(seat.bot, [name, *(each.name for each in seats)])
            return with_seat(state, number, replace(seat, name=other))
    return state


def _has_room(header: Header, player: int | None) -> bool:
    return len(header.seats) + len(header.awaited() - {player}) < header.options.capacity


def _with_newcomer(state: TableState, seat: Seat) -> TableState:
    require_phase(state, "waiting")
    header = state.header
    if not _has_room(header, seat.player):
        raise RefusedError(Code.TABLE_FULL, "Every seat at that table is taken.")
    return amend(state, seats=(*header.seats, seat))


def _without(state: TableState, number: int) -> TableState:
    seats = list(state.header.seats)
    gone = seats.pop(number).player
    return uninvite(amend(state, seats=tuple(seats)), gone or 0)
