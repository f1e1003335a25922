"""Actions by which a host removes people and lets latecomers in."""

from msgspec.structs import replace

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.state.player import Player
from nox_server.state.table import Seat, TableState
from nox_server.tables.actions import amend, with_seat
from nox_server.tables.presence import Presence
from nox_server.tables.seating import bar, with_name_freed, without


def remove(state: TableState, host: Player, name: str, presence: Presence) -> TableState:
    header, key = state.header, name_key(name)
    if key != name_key(host.name):
        for number, seat in enumerate(header.seats):
            if name_key(seat.name) == key and seat.player not in header.barred:
                return bar(_unseat(state, number, header.seat_of(host.id) or 0), seat.player)
        for player, receiver in presence.receivers.items():
            if receiver.player is not None and name_key(receiver.player.name) == key:
                return bar(state, player)
    raise RefusedError(Reason.NOBODY_OF_THAT_NAME)


def ask_for_seat(state: TableState, player: Player, seat: int) -> TableState:
    return amend(state, applicant=player, wanted_seat=seat)


def answer_applicant(
    state: TableState, name: str, presence: Presence, *, agree: bool, free: bool
) -> TableState:
    """Seat or decline the applicant. `free`: they are not being seated at another table."""
    header, applicant = state.header, state.header.applicant
    here = applicant is not None and applicant.id in presence.receivers and free
    if applicant is None or not here or name_key(applicant.name) != name_key(name):
        raise RefusedError(Reason.NO_SUCH_APPLICANT)
    if not agree:
        return amend(state, applicant=None, declined=(*header.declined, applicant.id))
    old = header.seats[header.wanted_seat]
    seat = Seat(
        applicant.name,
        player=applicant.id,
        latecomer=True,
        # The deal follows from it.
        contribution=old.contribution,
        starter=old.starter if old.latecomer else old.player,
        ahead_of=old.ahead_of,
        # Whoever let them in stays the host.
        passed_over=1 + max(each.passed_over for each in header.seats),
    )
    shared = amend(with_name_freed(seat.name, state), applicant=None, practice=False)
    return with_seat(shared, header.wanted_seat, seat)


def _unseat(state: TableState, number: int, host: int) -> TableState:
    seat, game = state.header.seats[number], state.game
    if game is None:
        return without(state, number)
    standing = [total + k.worth for total, k in zip(game.totals, game.round.kitties, strict=True)]
    ahead = standing[number] > standing[host] and not game.winners
    return with_seat(state, number, replace(seat, left=True, ahead_of=host if ahead else None))
