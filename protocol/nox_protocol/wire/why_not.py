"""The conditions that a client checks before it offers something, and the server before it acts.

Each function returns the refusal that its request would get now, or None.
"""

from collections.abc import Sequence
from math import ceil
from typing import Protocol

from nox_protocol.game.move import MIN_SEATS
from nox_protocol.game.record import MOST_HANDOVERS
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Listing, View
from nox_protocol.wire.limits import ENTRANTS, PRACTICE_MOVES, TOURNAMENT_NAME_CHARACTERS
from nox_protocol.wire.message import Phase
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_protocol.wire.tournaments import Tournament, TournamentListing

Refusal = RefusedError | None

_NO_CHANGE = (
    Reason.ALREADY_PAUSED,
    Reason.NOT_PAUSED,
    Reason.ALREADY_CALLED,
    Reason.ALREADY_ENTERED,
    Reason.NOT_ENTERED,
)
_WRONG_PHASE = {
    "waiting": Reason.NOT_STARTED,
    "playing": Reason.ALREADY_STARTED,
    "over": Reason.GAME_OVER,
}


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Turn(Protocol):
    """The part of a `View` that says who may move. The server makes one faster than a view."""

    @property
    def you(self) -> int | None: ...
    @property
    def active(self) -> int | None: ...
    @property
    def seats(self) -> Sequence[Named]: ...
    @property
    def paused(self) -> bool: ...
    @property
    def adjourned(self) -> bool: ...


def require(refusal: Refusal) -> None:
    """For the server: raises the refusal, unless the request only asks for what is so already."""
    if refusal is not None and refusal.reason not in _NO_CHANGE:
        raise refusal


# Parts of several conditions


def in_phase(phase: Phase, wanted: Phase) -> Refusal:
    if (phase, wanted) == ("playing", "over"):
        return RefusedError(Reason.NOT_FINISHED)
    return _when(phase != wanted, _WRONG_PHASE[phase])


def host(view: View) -> Refusal:
    not_theirs = _when(view.you is None or view.you != view.host, Reason.NOT_HOST)
    return _when(view.tournament is not None, Reason.NO_HOST) or not_theirs


def new_seat(phase: Phase, free_seats: int) -> Refusal:
    return in_phase(phase, "waiting") or _when(free_seats < 1, Reason.TABLE_FULL)


def come_to_table(barred: bool) -> Refusal:
    return _when(barred, Reason.BARRED)


def practice_length(moves: int) -> Refusal:
    return _when(moves > PRACTICE_MOVES, Reason.GAME_TOO_LONG, most=PRACTICE_MOVES)


# At a table


def start(view: View) -> Refusal:
    too_few = _when(len(view.seats) < MIN_SEATS, Reason.TOO_FEW_PLAYERS)
    return host(view) or in_phase(view.phase, "waiting") or too_few


def add_bot(view: View) -> Refusal:
    """A bot may take a seat that is reserved for somebody who is not connected."""
    taken = len(view.seats) + view.reserved - view.reserved_offline
    return host(view) or new_seat(view.phase, (view.capacity or 0) - taken)


def configure(view: View) -> Refusal:
    """During a game only the timer and the reserve can change."""
    return host(view) or _when(view.phase == "over", Reason.GAME_OVER)


def remove(view: View) -> Refusal:
    return host(view) or _when(not removable(view), Reason.NOBODY_TO_REMOVE)


def remove_named(view: View, name: str) -> Refusal:
    """A name that has no seat passes, because a view does not list every spectator."""
    for number, seat in enumerate(view.seats):
        if name_key(seat.name) == name_key(name) and not seat.removed:
            return _when(number == view.you, Reason.NOBODY_OF_THAT_NAME) or _when(
                seat.bot is not None and view.phase != "waiting", Reason.BOT_STAYS
            )
    return None


def removable(view: View) -> list[str]:
    """The players, bots and spectators whom the host could remove."""
    names = [*(seat.name for seat in view.seats if not seat.removed), *view.watchers]
    return [name for name in dict.fromkeys(names) if remove_named(view, name) is None]


def readmit(view: View) -> Refusal:
    return host(view) or _when(not (view.removed or view.more_removed), Reason.NOBODY_REMOVED)


def pause(view: View) -> Refusal:
    return (
        host(view)
        or in_phase(view.phase, "playing")
        or _when(view.paused, Reason.ALREADY_PAUSED)
        or _when(view.turn < view.pause_from, Reason.NO_PAUSE_YET)
    )


def resume(view: View) -> Refusal:
    if (view.adjourned or (view.tournament and view.paused)) and view.you is not None:
        return None
    return (
        host(view) or in_phase(view.phase, "playing") or _when(not view.paused, Reason.NOT_PAUSED)
    )


def call_clock(view: View, waited: float) -> Refusal:
    """`waited` is the seconds since the view came."""
    awaited = view.host if view.paused or view.phase == "waiting" else view.active
    wait = (view.clock_in or 0) - waited
    return (
        _when(view.you is None, Reason.ONLY_SEATED_CALL)
        or _when(view.clock_in is None and view.called is None, Reason.NO_HOLDUP)
        or _when(awaited == view.you, Reason.WAITING_FOR_YOU)
        or _when(view.called is not None, Reason.ALREADY_CALLED)
        or _when(wait > 0, Reason.CLOCK_TOO_EARLY, count=ceil(wait))
    )


def vacant_seats(view: View) -> list[int]:
    """Those that a bot is playing."""
    return [
        number
        for number, seat in enumerate(view.seats)
        if (seat.bot is not None or seat.stand_in) and len(seat.earlier) < MOST_HANDOVERS
    ]


def take_over(view: View, seat: int) -> Refusal:
    return _when(seat not in vacant_seats(view), Reason.SEAT_NOT_VACANT)


def ask_for_seat(view: View) -> Refusal:
    return (
        in_phase(view.phase, "playing")
        or _when(view.you is not None or view.you_left, Reason.HAVE_A_SEAT)
        or _when(view.you_were_declined, Reason.DECLINED)
        or _when(view.tournament is not None, Reason.ENTER_TO_PLAY)
        or _when(not vacant_seats(view), Reason.SEAT_NOT_VACANT)
    )


def answer_applicant(view: View) -> Refusal:
    nobody = _when(view.applicant is None, Reason.NO_APPLICANT)
    return host(view) or in_phase(view.phase, "playing") or nobody


def play(view: Turn) -> Refusal:
    if refusal := _on_turn(view):
        return refusal
    if view.paused:
        return RefusedError(Reason.ADJOURNED if view.adjourned else Reason.PAUSED)
    return None


def hint(view: View) -> Refusal:
    return _on_turn(view) or _when(not view.hints, Reason.HINTS_OFF)


def abandon(view: View) -> Refusal:
    return (
        in_phase(view.phase, "playing")
        or _when(not view.practice, Reason.NOT_PRACTICE)
        or _when(view.you is None, Reason.NOT_YOUR_GAME)
    )


def take_back(view: View) -> Refusal:
    if refusal := abandon(view):
        return refusal
    # Every seat moves in a round, since none ends before its sixth move.
    moved = view.rounds or view.turn > ((view.you or 0) - view.opener) % len(view.seats)
    return practice_length(view.turn) or _when(not moved, Reason.NO_MOVE_YET)


def set_speed(view: View) -> Refusal:
    return host(view) or abandon(view)


def record(view: View) -> Refusal:
    hidden = view.private and view.you is None and not view.you_left
    return in_phase(view.phase, "over") or _when(hidden, Reason.PRIVATE_RECORD)


def rematch(view: View) -> Refusal:
    if refusal := in_phase(view.phase, "over"):
        return refusal
    if view.tournament_goes_on:
        return RefusedError(Reason.TOURNAMENT_SEATS_YOU)
    if view.you is None and not view.you_left:
        return _when(not view.rematch_to_watch, Reason.NO_REMATCH_TO_WATCH)
    return _when(view.rematch_closed, Reason.REMATCH_CLOSED)


# Going to a table


def sit_elsewhere(view: View | None) -> Refusal:
    """Whether the reader of `view` may create, join or watch another table."""
    if view is None or view.you is None or view.phase == "over":
        return None
    return RefusedError(Reason.AT_ANOTHER_TABLE, table=view.table)


def practise(view: View | None) -> Refusal:
    """A new practice game takes the place of a running one."""
    return None if view is not None and view.practice else sit_elsewhere(view)


def play_on(view: View | None, own: Tournament | None, name: str) -> Refusal:
    return _when(_is_in(own, name), Reason.PLAY_ON_LATER) or practise(view)


def join(listing: Listing, name: str, barred: bool) -> Refusal:
    free = listing.seats - len(listing.players) - listing.reserved
    own_seat = name in listing.players
    return come_to_table(barred) or (None if own_seat else new_seat(listing.phase, free))


def watch(listing: Listing, name: str, barred: bool) -> Refusal:
    """Even a table at which the reader has left a seat can be watched."""
    return come_to_table(barred)


# Tournaments. `own` is the one that the reader has entered or follows.


def open_tournament(own: Tournament | None, name: str) -> Refusal:
    if own is not None and _is_in(own, name):
        return RefusedError(Reason.IN_ANOTHER_TOURNAMENT, tournament=own.tournament)
    return None


def enter(target: Tournament | TournamentListing, own: Tournament | None, name: str) -> Refusal:
    if own is not None and own.tournament == target.tournament:
        target = own
    elif refusal := open_tournament(own, name):
        return refusal
    if isinstance(target, TournamentListing):
        return new_entrant(target.phase, target.entrants, last_game=target.last_game)
    if name in target.removed:
        return RefusedError(Reason.REMOVED_BY_ORGANISER)
    if any(placing.name == name for placing in target.standings):
        return tournament_live(target.phase) or _when(_is_in(target, name), Reason.ALREADY_ENTERED)
    return new_entrant(target.phase, len(target.standings), last_game=target.last_game)


def new_entrant(phase: Phase, entrants: int, *, last_game: bool) -> Refusal:
    return (
        tournament_live(phase)
        or _when(last_game, Reason.LAST_GAME_BEGUN)
        or _when(entrants >= ENTRANTS, Reason.TOURNAMENT_FULL, most=ENTRANTS)
    )


def tournament_live(phase: Phase) -> Refusal:
    return _when(phase == "over", Reason.TOURNAMENT_OVER)


def organise(tournament: Tournament, name: str) -> Refusal:
    not_theirs = _when(tournament.organiser != name, Reason.NOT_ORGANISER)
    return tournament_live(tournament.phase) or not_theirs


def tournament_name(name: str) -> Refusal:
    most = TOURNAMENT_NAME_CHARACTERS
    return _when(len(name) > most, Reason.TOURNAMENT_NAME_TOO_LONG, most=most)


def configure_tournament(tournament: Tournament, name: str) -> Refusal:
    begun = _when(tournament.phase != "waiting", Reason.TOURNAMENT_BEGUN)
    return organise(tournament, name) or begun


def pause_tournament(tournament: Tournament, name: str) -> Refusal:
    early = _when(tournament.phase == "waiting", Reason.TOURNAMENT_NOT_BEGUN)
    return organise(tournament, name) or early


def end_after_game(tournament: Tournament, name: str) -> Refusal:
    return organise(tournament, name) or _when(not tournament.tables, Reason.NO_TOURNAMENT_GAME)


def hand_over(tournament: Tournament, name: str) -> Refusal:
    real = tournament.deputy_for
    return organise(tournament, name) or _when(bool(real), Reason.ONLY_A_DEPUTY, name=real or "")


def begin(tournament: Tournament, name: str) -> Refusal:
    """It also cuts any wait short, or ends a tournament that too few are in."""
    entered = sum(not placing.out for placing in tournament.standings)
    ends = tournament.phase == "playing" and entered < MIN_SEATS
    if (refusal := organise(tournament, name)) or tournament.missing:
        return refusal
    return _when(bool(tournament.tables), Reason.TOURNAMENT_GAME_RUNNING) or _when(
        entered - tournament.busy < MIN_SEATS and not ends, Reason.TOO_FEW_ENTRANTS
    )


def withdraw(tournament: Tournament, name: str) -> Refusal:
    return _when(all(each.name != name for each in tournament.standings), Reason.NOT_ENTERED)


def _is_in(tournament: Tournament | None, name: str) -> bool:
    if tournament is None or tournament.phase == "over":
        return False
    return any(each.name == name and not each.out for each in tournament.standings)


def _on_turn(view: Turn) -> Refusal:
    if view.active is None:
        return RefusedError(Reason.NO_GAME_RUNNING)
    if view.active != view.you:
        return RefusedError(Reason.NOT_YOUR_TURN, name=view.seats[view.active].name)
    return None


def _when(refused: bool, reason: Reason, **details: str | int) -> Refusal:
    return RefusedError(reason, **details) if refused else None
