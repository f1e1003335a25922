"""A tournament's state, which changes only once the change is on disk."""

from collections.abc import Callable
from functools import partial

from nox_protocol.wire.errors import RefusedError
from nox_server.services import Services
from nox_server.state.tournament import TournamentState
from nox_server.storage import tournaments
from nox_server.tables.actions import Settled
from nox_server.tournaments.actions import Action


class StoredTournament:
    """Actions that arrive during one commit form the next, so a rush of entries is told once."""

    def __init__(
        self,
        state: TournamentState,
        changed: float,
        services: Services,
        adopted: Callable[[TournamentState], None],
    ) -> None:
        """`adopted` is called with the state before."""
        self.state, self.changed = state, changed
        self.busy = False
        self._services = services
        self._adopted = adopted
        self._queue: list[tuple[Action, Settled]] = []

    def submit(self, action: Action, settled: Settled) -> None:
        self._queue.append((action, settled))
        if not self.busy:
            self._advance()

    def _advance(self) -> None:
        batch, self._queue = self._queue, []
        after, outcomes = self.state, list[tuple[Settled, RefusedError | None]]()
        for action, settled in batch:
            try:
                after = action(after)
                outcomes.append((settled, None))
            except RefusedError as refusal:
                outcomes.append((settled, refusal))

        def saved(failure: RefusedError | None) -> None:
            try:
                if failure is None and after is not self.state:
                    before, self.state = self.state, after
                    self.changed = self._services.clock.date()
                    self._adopted(before)
            finally:
                for settled, refusal in outcomes:
                    settled(refusal or failure)
                self.busy = False
                if self._queue:
                    self._advance()

        self.busy = True
        if after is self.state:
            saved(None)
        else:
            job = partial(tournaments.save, after, self._services.clock.date())
            self._services.store.run(job, saved)
