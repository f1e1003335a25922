"""A tournament's state, which changes only once the change is on disk."""

import logging
from collections.abc import Callable
from functools import partial

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_server.services import Services
from nox_server.state.tournament import TournamentState
from nox_server.storage import tournaments
from nox_server.storage.store import Job
from nox_server.tables.action_queue import ActionQueue

log = logging.getLogger(__name__)


class StoredTournament(ActionQueue[TournamentState]):
    # So that a rush of entries is told once.
    ACTIONS_IN_A_COMMIT = None

    def __init__(
        self,
        state: TournamentState,
        changed: float,
        services: Services,
        adopted: Callable[[TournamentState], None],
    ) -> None:
        """`adopted` is called with the state before."""
        super().__init__(state, changed, services)
        self._tell_director = adopted

    def _saving(self, after: TournamentState, date: float) -> Job[None]:
        return partial(tournaments.save, after, date)

    def _adopted(self, before: TournamentState) -> None:
        self._tell_director(before)

    def _fail(self, bug: Exception) -> None:
        log.error("Tournament %s hit a bug, and goes on.", self.state.code, exc_info=bug)
        self._refuse_all(RefusedError(Reason.BUG))
