"""Calling the clock: after half the grace, anyone seated can give a slow player a deadline."""

from functools import partial

from msgspec.structs import replace

from nox_protocol.wire.errors import Code, RefusedError
from nox_server.clock import Timer
from nox_server.services import Services
from nox_server.state.player import Player
from nox_server.state.table import Holdup, TableState
from nox_server.tables.actions import amend, amend_own_seat, with_seat
from nox_server.tables.autoplay import RETRY_SECONDS, PlayedTable
from nox_server.tables.presence import Presence

# A pause and its end each start the wait anew. More in one turn could stall for ever.
_RESTARTS_IN_A_TURN = 2


def holdup_of(state: TableState, presence: Presence) -> Holdup | None:
    header, game = state.header, state.game
    if not presence.attended or header.adjourned or (game is not None and game.winners):
        return None
    if game is not None and not header.paused:
        seat = header.seats[game.round.active]
        if seat.player is None or presence.has_stand_in(seat) or header.forfeited == game.turn:
            return None
        return Holdup("move", seat.player, game.turn)
    host = header.seats[presence.host(header) or 0].player or 0
    if game is not None:
        return Holdup("pause", host, game.turn)
    return Holdup("start", host, 0) if len(header.members()) > 1 and not header.tournament else None


def reset_clock_count(state: TableState, player: Player) -> TableState:
    return amend_own_seat(state, player, clocks=0)


class ClockCalls:
    __slots__ = (
        "_deadline",
        "_holdup",
        "_left",
        "_services",
        "_since",
        "_table",
        "_timer",
        "_waits",
    )

    def __init__(self, table: PlayedTable, services: Services) -> None:
        self._table = table
        self._services = services
        self._holdup: Holdup | None = None
        self._since = self._deadline = 0.0
        self._waits: tuple[int, int] | None = None
        """A turn, and how often its wait has started anew."""
        self._timer: Timer | None = None
        self._left: dict[Holdup, float] = {}
        """What a call had left when it was interrupted, as by leaving and coming back."""

    @property
    def called(self) -> int | None:
        """The player whose clock is running."""
        return self._holdup.player if self._holdup and self._timer else None

    def seconds_left(self) -> float | None:
        return None if self._timer is None else self._until(self._deadline)

    def callable_in(self) -> float | None:
        if self._holdup is None or self._timer is not None:
            return None
        return self._until(self._since + self._services.settings.grace / 2)

    def refresh(self) -> None:
        """Start or stop the timers, after any change."""
        state, before = self._table.state, self._holdup
        holdup = self._holdup = holdup_of(state, self._table.presence)
        if not self._table.presence.attended:
            self._waits = None
        if holdup != before or holdup != state.header.called:
            if before is not None and self._timer is not None:
                self._left = {before: self._until(self._deadline)}
            self.stop()
        if state.header.called not in self._left:
            self._left = {}
        if holdup is None:
            return
        if holdup != before:
            self._start_waiting(holdup)
        if holdup == state.header.called and self._timer is None:
            self._run_out_after(self._left.get(holdup, self._services.settings.grace / 2), holdup)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def call(self, state: TableState) -> TableState:
        """The action that calls the clock on whoever holds the table up."""
        return amend(state, called=self._holdup) if self.callable_in() == 0 else state

    def _start_waiting(self, holdup: Holdup) -> None:
        restarts = self._waits[1] + 1 if self._waits and self._waits[0] == holdup.turn else 0
        self._waits = None if holdup.kind == "start" else (holdup.turn, restarts)
        if restarts <= _RESTARTS_IN_A_TURN:
            self._since = self._services.clock.now()

    def _until(self, moment: float) -> float:
        return round(min(max(moment - self._services.clock.now(), 0), 1e6), 2)

    def _run_out_after(self, seconds: float, holdup: Holdup) -> None:
        def settled(refusal: RefusedError | None) -> None:
            if refusal is not None and refusal.code is Code.NOT_SAVED and self._holdup == holdup:
                self.stop()
                self._run_out_after(RETRY_SECONDS, holdup)

        clock, action = self._services.clock, partial(self._run_out, holdup=holdup)
        self._deadline = clock.now() + seconds
        self._timer = clock.after(seconds, partial(self._table.submit, action, settled))

    def _run_out(self, state: TableState, holdup: Holdup) -> TableState:
        number = state.header.seat_of(holdup.player)
        if self._holdup != holdup or number is None:
            return state
        if holdup.kind == "pause":
            return amend(state, paused=False)
        seat = state.header.seats[number]
        if holdup.kind == "move":
            late = replace(seat, clocks=seat.clocks + 1)
            return with_seat(amend(state, forfeited=holdup.turn), number, late)
        last = 1 + max(each.passed_over for each in state.header.seats)
        return with_seat(amend(state, called=None), number, replace(seat, passed_over=last))
