"""Actions by which a host removes people and lets latecomers in."""

from msgspec.structs import replace

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.text import name_key
from nox_server.state.player import Player
from nox_server.state.table import Seat, TableState
from nox_server.tables.actions import amend, require_phase, with_seat
from nox_server.tables.presence import Presence
from nox_server.tables.seating import bar, freeing, without


def remove(state: TableState, host: Player, name: str, presence: Presence) -> TableState:
    header, key = state.header, name_key(name)
    if key != name_key(host.name):
        for number, seat in enumerate(header.seats):
            if name_key(seat.name) == key and seat.player not in header.barred:
                return bar(_unseat(state, number, header.seat_of(host.id) or 0), seat.player)
        for player, receiver in presence.receivers.items():
            if receiver.player is not None and name_key(receiver.player.name) == key:
                return bar(state, player)
    raise RefusedError(Code.NOT_ALLOWED, "Nobody else of that name is at this table.")


def ask_for_seat(state: TableState, player: Player, seat: int, presence: Presence) -> TableState:
    require_phase(state, "playing")
    header = state.header
    if header.seat_of(player.id) is not None:
        raise RefusedError(Code.NOT_ALLOWED, "You have a seat in this game; join it instead.")
    if player.id in (*header.barred, *header.declined):
        raise RefusedError(Code.NOT_ALLOWED, "The host has already said no.")
    if header.tournament is not None:
        raise RefusedError(Code.NOT_ALLOWED, "Enter the tournament to play in its next game.")
    _require_vacant(state, seat, presence)
    return amend(state, applicant=player, wanted_seat=seat)


def answer_applicant(
    state: TableState, name: str, presence: Presence, *, agree: bool, free: bool
) -> TableState:
    """`free`: the applicant is not on the way to another table."""
    require_phase(state, "playing")
    header, applicant = state.header, state.header.applicant
    here = applicant is not None and applicant.id in presence.receivers and free
    if applicant is None or not here or name_key(applicant.name) != name_key(name):
        raise RefusedError(Code.NOT_ALLOWED, "Nobody of that name is asking for a seat.")
    if not agree:
        return amend(state, applicant=None, declined=(*header.declined, applicant.id))
    old = _require_vacant(state, header.wanted_seat, presence)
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
    shared = amend(freeing(seat.name, state), applicant=None, practice=False)
    return with_seat(shared, header.wanted_seat, seat)


def _require_vacant(state: TableState, number: int, presence: Presence) -> Seat:
    for seat in state.header.seats[number : number + 1]:
        if seat.bot is not None or presence.has_stand_in(seat):
            return seat
    raise RefusedError(Code.NOT_ALLOWED, "Only a seat that a bot is playing can be taken over.")


def _unseat(state: TableState, number: int, host: int) -> TableState:
    seat, game = state.header.seats[number], state.game
    if game is None:
        return without(state, number)
    if seat.bot is not None:
        raise RefusedError(Code.NOT_ALLOWED, "A bot plays to the end of its game.")
    if state.header.tournament is not None and not game.winners:
        raise RefusedError(Code.NOT_ALLOWED, "In a tournament nobody can remove a rival.")
    standing = [total + k.worth for total, k in zip(game.totals, game.round.kitties, strict=True)]
    ahead = standing[number] > standing[host] and not game.winners
    return with_seat(state, number, replace(seat, left=True, ahead_of=host if ahead else None))
