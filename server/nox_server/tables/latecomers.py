"""Spectators ask for a seat, wait their turn and hear the outcome.

The request of somebody who is not connected is passed over, and kept until they are back.
"""

from collections.abc import Callable, Iterator

from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import View
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_protocol.wire.why_not import require
from nox_server.state.player import Player
from nox_server.state.table import Application, Seat, TableState
from nox_server.tables.actions import amend, with_seat
from nox_server.tables.presence import MOST_NAMED, Presence
from nox_server.tables.seating import with_name_freed


def ask(state: TableState, player: Player, seat: int, presence: Presence) -> TableState:
    """Whoever asks again, for any seat, keeps their place."""
    if (player.id, seat) in state.header.refused:
        raise RefusedError(Reason.DECLINED)
    if player.program and state.header.rated:
        # Or a host who is losing could unrate the game by letting one in.
        raise RefusedError(Reason.PROGRAM_IN_RATED_GAME)
    queue = {each.player.id: each for each in state.header.applications}
    queue[player.id] = Application(player, seat)
    if len(queue) > MOST_NAMED:
        queue = {number: each for number, each in queue.items() if number in presence.receivers}
    if len(queue) > MOST_NAMED:
        raise RefusedError(Reason.TOO_MANY_APPLICANTS)
    return amend(state, applications=tuple(queue.values()))


def withdraw(state: TableState, player: Player) -> TableState:
    queue = state.header.applications
    return amend(state, applications=tuple(each for each in queue if each.player.id != player.id))


def waiting(state: TableState, presence: Presence, view: View) -> list[Application]:
    """Those that the host could agree to now."""
    vacant = why_not.vacant_seats(view) if view.phase == "playing" else ()
    here = (each for each in state.header.applications if each.player.id in presence.receivers)
    return [each for each in here if each.seat in vacant]


def without_lapsed(state: TableState, presence: Presence, view: View) -> TableState:
    queue, possible = state.header.applications, waiting(state, presence, view)
    kept = tuple(a for a in queue if a in possible or a.player.id not in presence.receivers)
    return state if kept == queue else amend(state, applications=kept)


def answer(
    state: TableState, name: str, view: View, can_come: Callable[[Player], bool], *, agree: bool
) -> TableState:
    header = state.header
    asked = next(
        (a for a in header.applications if name_key(a.player.name) == name_key(name)), None
    )
    if asked is None or not can_come(asked.player):
        raise RefusedError(Reason.NO_SUCH_APPLICANT)
    state = amend(state, applications=tuple(a for a in header.applications if a != asked))
    if not agree:
        return amend(state, refused=(*header.refused, (asked.player.id, asked.seat)))
    require(why_not.take_over(view, asked.seat))
    old = header.seats[asked.seat]
    seat = Seat(
        asked.player.name,
        player=asked.player.id,
        program=asked.player.program,
        # The deal follows from it.
        contribution=old.contribution,
        earlier=old.holders(state.game.turn if state.game else 0),
        # Whoever let them in stays the host.
        passed_over=1 + max(each.passed_over for each in header.seats),
    )
    return with_seat(amend(with_name_freed(seat.name, state), practice=False), asked.seat, seat)


def disappointed(before: TableState, after: TableState) -> Iterator[tuple[int, RefusedError]]:
    """The players whose request has just ended without a seat, and why."""
    header = after.header
    content = header.members() | {each.player.id for each in header.applications}
    for each in before.header.applications:
        if (player := each.player.id) in content:
            continue
        if after.phase != "playing":
            yield player, RefusedError(Reason.ENDED_UNANSWERED)
        else:
            reason = Reason.SAID_NO if (player, each.seat) in header.refused else Reason.SEAT_GONE
            yield player, RefusedError(reason, name=header.seats[each.seat].name)
