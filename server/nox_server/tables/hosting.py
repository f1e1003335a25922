"""Actions by which a host removes people and lets them back."""

from itertools import chain

from msgspec.structs import replace

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.state.player import Player
from nox_server.state.table import Header, Ousting, TableState
from nox_server.tables.actions import amend, with_seat
from nox_server.tables.presence import Presence
from nox_server.tables.seating import bar, without


def name_now(name: str, header: Header, presence: Presence) -> str:
    """The name on the seat of somebody who may have changed it since the host read it."""
    player = _called(name, header, presence)
    seat = header.seat_of(player.id) if player else None
    return name if seat is None else header.seats[seat].name


def remove(state: TableState, host: Player, name: str, presence: Presence) -> TableState:
    header = state.header
    for number, seat in enumerate(header.seats):
        if seat.bot is not None and name_key(seat.name) == name_key(name):
            return without(state, number)
    player = _called(name, header, presence)
    if player is None or player.id in (host.id, *header.barred):
        raise RefusedError(Reason.NOBODY_OF_THAT_NAME)
    if (own := header.seat_of(player.id)) is not None:
        state, player = _unseat(state, own, host), Player(player.id, header.seats[own].name)
    return bar(state, player)


def readmit(state: TableState, name: str) -> TableState:
    kept = tuple(each for each in state.header.removed if name_key(each.name) != name_key(name))
    if kept == state.header.removed:
        raise RefusedError(Reason.NOT_REMOVED)
    return amend(state, removed=kept)


def carried_over(rematch: TableState, before: Header, after: Header, host: int) -> TableState:
    """With the removals that `host` has made or lifted at the finished table."""
    lifted = before.barred - after.barred
    rematch = amend(rematch, removed=tuple(e for e in rematch.header.removed if e.id not in lifted))
    for player in after.removed:
        if player.id in before.barred | rematch.header.barred:
            continue
        if (seat := rematch.header.seat_of(player.id)) is not None:
            # Hosting the table that she has left gives nobody a say over its first host.
            if rematch.header.started or (after.seat_of(player.id) or 0) < host:
                continue
            rematch = without(rematch, seat)
        rematch = bar(rematch, player)
    return rematch


def _called(name: str, header: Header, presence: Presence) -> Player | None:
    """Somebody who is at the table under this name, or else who was."""
    key, seated = name_key(name), (Player(s.player, s.name) for s in header.seats if s.player)
    here = chain(seated, (each.player for each in presence.receivers.values()))
    found = next(
        (each for each in here if each and not each.is_screen and name_key(each.name) == key), None
    )
    if found is None and (found := presence.visitors.get(key)) and found.id in presence.receivers:
        return presence.receivers[found.id].player
    return found


def _unseat(state: TableState, number: int, host: Player) -> TableState:
    header, seat, game = state.header, state.header.seats[number], state.game
    if game is None:
        return without(state, number)
    standing = [total + k.worth for total, k in zip(game.totals, game.round.kitties, strict=True)]
    own = standing[header.seat_of(host.id) or 0]
    # A tie is no lead, or a host could swap a strong player for a bot before the first move.
    if seat.player and own <= sorted(standing)[-2] and not game.winners:
        ousting = Ousting(host.id, seat.player, number, ahead=standing[number] > own)
        state = amend(state, oustings=tuple(dict.fromkeys((*header.oustings, ousting))))
    return with_seat(state, number, replace(seat, left=True))
