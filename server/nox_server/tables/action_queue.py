"""A state that changes only once the change is on disk. Tables and tournaments each have one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

from nox_protocol.wire.errors import RefusedError
from nox_server.services import Services
from nox_server.storage.store import Job
from nox_server.tables.actions import Settled

State = TypeVar("State")


class Hold(NamedTuple):
    """A queue entry that blocks all later actions until `begin` calls back with its outcome."""

    begin: Callable[[Settled], None]


class ActionQueue(ABC, Generic[State]):
    """Runs actions in order, stores the result, adopts it, and only then answers each."""

    ACTIONS_IN_A_COMMIT: ClassVar[int | None]
    """None for all that are waiting."""

    def __init__(self, state: State, changed: float, services: Services) -> None:
        self.state = state
        self.changed = changed
        """The date of the latest stored change."""
        self.closed = False
        self._services = services
        self._queue: list[tuple[Callable[[State], State] | Hold, Settled]] = []
        """An action stays here until it is answered."""
        self._working = False

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def submit(self, action: Callable[[State], State] | Hold, settled: Settled) -> None:
        self._queue.append((action, settled))
        self.guard(self._advance)

    def guard(self, step: Callable[..., None], *arguments: object) -> None:
        """Run `step` so that a bug in it harms nothing else."""
        if self.closed:
            return
        try:
            step(*arguments)
        except Exception as bug:
            self._fail(bug)

    @abstractmethod
    def _saving(self, after: State, date: float) -> Job[None]:
        """The job that stores `after`."""

    @abstractmethod
    def _adopted(self, before: State) -> None: ...

    @abstractmethod
    def _fail(self, bug: Exception) -> None:
        """Handle a bug in a step. It must end with `_refuse_all`."""

    def _date_of(self, after: State) -> float:
        return self._services.clock.date()

    def _all_answered(self) -> None:
        """Called whenever the queue has run empty."""

    def _refuse_all(self, refusal: RefusedError) -> None:
        waiting, self._queue, self._working = self._queue, [], False
        for _, settled in waiting:
            settled(refusal)

    def _advance(self) -> None:
        while self._queue and not self._working:
            self._working = True
            after, refusals = self.state, list[RefusedError | None]()
            for action, _ in self._queue[: self.ACTIONS_IN_A_COMMIT]:
                if isinstance(action, Hold):
                    if refusals:
                        break
                    action.begin(partial(self.guard, self._released))
                    return
                try:
                    after = action(after)
                    refusals.append(None)
                except RefusedError as refusal:
                    refusals.append(refusal)
            if after is self.state:
                self._answer(refusals, None)
            else:
                date = self._date_of(after)
                saved = partial(self.guard, self._saved, after, date, refusals)
                self._services.store.run(self._saving(after, date), saved)

    def _saved(
        self,
        after: State,
        date: float,
        refusals: list[RefusedError | None],
        failure: RefusedError | None,
    ) -> None:
        if failure is None:
            before, self.state, self.changed = self.state, after, date
            self._adopted(before)
        self._answer(refusals, failure)
        self._advance()

    def _released(self, failure: RefusedError | None) -> None:
        self._answer([None], failure)
        self._advance()

    def _answer(self, refusals: list[RefusedError | None], failure: RefusedError | None) -> None:
        for refusal in refusals:
            # Closing has answered everybody.
            if not self.closed:
                _, settled = self._queue.pop(0)
                settled(refusal or failure)
        self._working = False
        if not self._queue and not self.closed:
            self._all_answered()
