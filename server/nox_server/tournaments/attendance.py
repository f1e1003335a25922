"""Who of a tournament is connected, and so whether it goes on and who stands in for its organiser.

None of this is stored, so after a restart every wait starts afresh.
"""

from collections.abc import Container

from nox_protocol.game.move import MIN_SEATS
from nox_server.services import Services
from nox_server.state.player import Player
from nox_server.state.tournament import TournamentState

# Long enough for a phone to lie locked while the snacks are fetched.
_GRACES_FOR_AN_ORGANISER = 5
_GRACES_FOR_THE_MISSING = 3
# Somebody who looks in on the morning after must not end it for everybody.
_GRACES_FOR_ONE_ALONE = 30


class Attendance:
    def __init__(self, online: Container[int], services: Services) -> None:
        self.deputy: Player | None = None
        """Who does the job while the organiser has been away for long."""
        self.has_quorum = False
        """False from when nobody is connected until half are back. Meanwhile nothing starts."""
        self.missing = 0
        """How many it is waiting for."""
        self.gives_up_at: float | None = None
        """When it goes on without them."""
        self._online, self._clock, self._grace = online, services.clock, services.settings.grace
        self._organiser_gone: float | None = None
        self._all_gone: float | None = self._clock.now()

    @property
    def is_abandoned(self) -> bool:
        return self._is_long_ago(self._all_gone)

    @property
    def is_anybody_here(self) -> bool:
        return self._all_gone is None

    def refresh(self, state: TournamentState) -> None:
        now, real = self._clock.now(), state.in_charge()
        here = [each for each in state.players("in", "out") if each.id in self._online]
        away = real is not None and real.id not in self._online
        self._all_gone = None if here else _earliest(self._all_gone, now)
        self._organiser_gone = _earliest(self._organiser_gone, now) if away else None
        self.deputy = here[0] if here and self._is_long_ago(self._organiser_gone) else None
        self._count(state, len(here), now)

    def _count(self, state: TournamentState, here: int, now: float) -> None:
        wanted = state.players("in")
        missing = sum(each.id not in self._online for each in wanted)
        waited = self.gives_up_at is not None and now >= self.gives_up_at
        self.has_quorum = 2 * missing <= len(wanted) or (here > 0 and (self.has_quorum or waited))
        self.missing = 0 if self.has_quorum or state.phase != "playing" else missing
        if not (self.missing and here) or (state.paused and not state.unfinished_tables):
            self.gives_up_at = None
            return
        graces = _GRACES_FOR_THE_MISSING if here >= MIN_SEATS else _GRACES_FOR_ONE_ALONE
        due = now + graces * self._grace
        self.gives_up_at = min(_earliest(self.gives_up_at, due), due)

    def _is_long_ago(self, moment: float | None) -> bool:
        patience = _GRACES_FOR_AN_ORGANISER * self._grace
        return moment is not None and self._clock.now() - moment >= patience


def _earliest(known: float | None, otherwise: float) -> float:
    return otherwise if known is None else known
