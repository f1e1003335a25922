"""A live table. It does one thing at a time, and stores each change before showing it."""

import logging
from functools import partial
from typing import Protocol

from nox_protocol.wire.codec import encode
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Error, View
from nox_protocol.wire.message import Event
from nox_protocol.wire.reasons import Reason
from nox_server.feed import FEW
from nox_server.services import Services
from nox_server.state.player import Player
from nox_server.state.table import TableState
from nox_server.storage import games
from nox_server.storage.store import Job, ignore
from nox_server.tables import latecomers
from nox_server.tables.action_queue import ActionQueue, Hold
from nox_server.tables.actions import Action, Settled, amend, resume, start
from nox_server.tables.autoplay import Autoplay
from nox_server.tables.clock_calls import ClockCalls, reset_clock_count
from nox_server.tables.presence import Presence, Receiver
from nox_server.tables.views import (
    CrossTableFields,
    Timing,
    base_view,
    own_view,
    public_view,
    send_views,
)

log = logging.getLogger(__name__)

_GRACES_TO_ADJOURN = 10
_RECOUNT_SECONDS = 1.0
_CONTRIBUTING_SECONDS = 3.0


class Owner(Protocol):
    """What a table needs of the lobby."""

    def seats_changed(self, table: "Table", before: TableState) -> None:
        """The header or the phase changed. Called before anyone gets the new view."""

    def table_settled(self, table: "Table") -> None:
        """The listing may have changed, or the table may no longer be needed."""

    def cross_table_fields(self, table: "Table") -> CrossTableFields: ...

    def close(self, table: "Table", refusal: RefusedError) -> None: ...


class Table(ActionQueue[TableState]):
    # Every move yields a view, and an action may look at what followed from the one before.
    ACTIONS_IN_A_COMMIT = 1

    def __init__(self, state: TableState, changed: float, owner: Owner, services: Services) -> None:
        super().__init__(state, changed, services)
        self.visited = services.clock.now()
        """When somebody last came or went."""
        self.presence = Presence(
            services.clock, services.settings.grace, partial(self.guard, self._attendance_changed)
        )
        self.presence.give_up_on(state.played_for())
        self.autoplay = Autoplay(self, services)
        self.clock_calls = ClockCalls(self, services)
        self._changed_at = self.visited
        self._lingered = 0.0
        """How long people stayed after the latest change."""
        self._owner = owner
        self._recounting = False
        self._ending: TableState | None = None
        """The end of the game, while the disk may have counted it and has not said so."""
        self._base_view: View | None = None
        self.autoplay.refresh()
        if state.header.tournament is not None:
            self._start_soon()

    @property
    def code(self) -> str:
        return self.state.header.code

    @property
    def latest(self) -> TableState:
        """With a last move that is still on its way to the disk."""
        return self._ending or self.state

    def submit(self, action: Action | Hold, settled: Settled) -> None:
        """Queue an action. Every change goes through here: moves, bots, joining and leaving."""
        if self._ending is not None:
            super().submit(lambda state: self._ending or state, ignore)
        if self.closed:
            settled(RefusedError(Reason.TABLE_CLOSED))
            return
        if not self.presence.attended:
            self._adjourn_if_forgotten()
        if not isinstance(action, Hold):
            action = partial(self._unless_ending, action)
        super().submit(action, settled)

    def attach(self, player: Player, receiver: Receiver) -> None:
        self.presence.admit(player.id, receiver)
        if not self.presence.attended:
            self._adjourn_if_forgotten()
        self.guard(self._came_or_went, player, receiver)

    def detach(self, player: Player) -> None:
        if self.presence.dismiss(player.id):
            self.guard(self._came_or_went, player, None)

    def view_for(self, player: Player) -> View:
        """What `player` would be sent now, for `why_not` to judge."""
        self._base_view = None
        return own_view(self.state, self._public_view(), player.id)

    def heard_from(self, player: Player) -> None:
        for seat in self.state.header.seats:
            if seat.clocks and seat.player == player.id:
                self.submit(partial(reset_clock_count, player=player), ignore)

    def show_on(self, screen: Receiver) -> None:
        if self.presence.add_screen(screen) and self.state.header.seats:
            screen.send_frame(encode(self._public_view()))

    def show_anew(self) -> None:
        """After a change outside it that its views tell of."""
        self.guard(self._attendance_changed)

    def tell_all(self, event: Event) -> None:
        frame = encode(event)
        for receiver in self.presence.seated:
            receiver.send_frame(frame)
        self.presence.watchers.tell(frame)
        if self.presence.screens and isinstance(event, Error):
            self.presence.screens.tell(frame)

    def close(self, refusal: RefusedError) -> None:
        """Stop every timer and answer whoever is still waiting."""
        self.closed = True
        for player in list(self.presence.receivers):
            self.presence.dismiss(player)
        for screen in list(self.presence.screens or ()):
            self.presence.remove_screen(screen)
        self.presence.refresh(self.state.header, playing=False)
        self.autoplay.stop()
        self.clock_calls.stop()
        self._refuse_all(refusal)

    def _fail(self, bug: Exception) -> None:
        log.error("Table %s failed and is set aside until the next start.", self.code, exc_info=bug)
        refusal = RefusedError(Reason.BUG_AT_TABLE)
        try:
            self.tell_all(refusal.event())
            self._owner.close(self, refusal)
        finally:
            # The bug may be the owner's, and those who wait are still owed an answer.
            self.close(refusal)

    def _start_soon(self, _refusal: RefusedError | None = None) -> None:
        """With no host, it starts once all have added to the shuffle, or have had time to."""

        def start_if_due(state: TableState) -> TableState:
            return start(state) if state.game is None and state.header.seats else state

        if self.state.game is None and not self.closed:
            again = partial(self.submit, start_if_due, self._start_soon)
            self._services.clock.after(_CONTRIBUTING_SECONDS, again)

    def _unless_ending(self, action: Action, state: TableState) -> TableState:
        # Results are counted once, so the game must not go on to end in another way.
        if self._ending is not None:
            raise RefusedError(Reason.DISK_FAILED, problem="the game's last move")
        return action(state)

    def _adjourn_if_forgotten(self) -> None:
        """Adjourn a long-deserted game. That follows from a stored date, so it needs no commit."""
        # By the date, because the other clock stands still while a laptop sleeps.
        alone = self._services.clock.date() - self.changed - self._lingered
        if (
            alone >= _GRACES_TO_ADJOURN * self._services.settings.grace
            and self.state.phase == "playing"
            and self._is_missing_somebody()
            and not self._working
        ):
            self.state, self._base_view = amend(self.state, adjourned=True, paused=True), None

    def _is_missing_somebody(self) -> bool:
        return not self.state.header.members() <= self.presence.receivers.keys()

    def _date_of(self, after: TableState) -> float:
        # A finished game keeps its date, which is in its record.
        dated = self.state.phase == "over" and after.game is self.state.game
        return self.changed if dated else super()._date_of(after)

    def _saving(self, after: TableState, date: float) -> Job[None]:
        if after.phase == "over" != self.state.phase:
            self._ending = after
        return partial(games.save, self.state, after, date)

    def _adopted(self, before: TableState) -> None:
        after, self._changed_at, self._lingered = self.state, self._services.clock.now(), 0
        self._ending = None
        if after.header is before.header and after.phase == before.phase:
            self._show()
        else:
            self._owner.seats_changed(self, before)
            self._attendance_changed()
            for player, why in latecomers.disappointed(before, after):
                if receiver := self.presence.receivers.get(player):
                    receiver.send_frame(encode(why.event()))

    def _all_answered(self) -> None:
        if not self.presence.receivers or not self.state.header.started:
            self._owner.table_settled(self)

    def _came_or_went(self, player: Player, newcomer: Receiver | None) -> None:
        if len(self.presence.watchers) <= FEW or player.id in self.state.header.members():
            self._attendance_changed()
            return
        # A view to everybody for each of a crowd would cost its square.
        self._base_view = None
        if newcomer is not None:
            newcomer.send_frame(encode(self._public_view()))
        if not self._recounting:
            self._recounting = True
            self._services.clock.after(_RECOUNT_SECONDS, partial(self.guard, self._recount))

    def _recount(self) -> None:
        self._recounting = False
        self._attendance_changed()

    def _attendance_changed(self) -> None:
        self.visited = self._services.clock.now()
        if self.presence.attended:
            self._lingered = self.visited - self._changed_at
        self.presence.refresh(self.state.header, playing=self.state.phase == "playing")
        self._base_view = None
        self._show()
        self._owner.table_settled(self)
        if (
            self.state.header.adjourned
            and self.presence.attended
            and not self._is_missing_somebody()
        ):
            self.submit(resume, ignore)
        if self._without_lapsed_requests(self.state) is not self.state:
            self.submit(self._without_lapsed_requests, ignore)

    def _without_lapsed_requests(self, state: TableState) -> TableState:
        if not state.header.applications:
            return state
        return latecomers.without_lapsed(state, self.presence, self._public_view())

    def _show(self) -> None:
        self.autoplay.refresh()
        self.clock_calls.refresh()
        if (self.presence.receivers or self.presence.screens) and self.state.header.seats:
            send_views(self.state, self.presence, self._public_view())

    def _public_view(self) -> View:
        calls = self.clock_calls
        self._base_view = self._base_view or base_view(
            self.state, self.presence, self._owner.cross_table_fields(self)
        )
        left, called = self.autoplay.seconds_left(), calls.seconds_left()
        if called is not None and (left is None or called < left):
            left = called
        timing = Timing(left, calls.callable_in(), calls.called)
        return public_view(self.state, self.presence, self._base_view, timing)
