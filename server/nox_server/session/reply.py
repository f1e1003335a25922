"""Ends each request exactly once, however its handling ends."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Literal, Protocol, TypeVar

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.message import Message
from nox_protocol.wire.reasons import Reason

log = logging.getLogger(__name__)

T = TypeVar("T")


class Requester(Protocol):
    def answer(self, message: Message) -> None: ...
    def request_ended(self, refusal: RefusedError | None) -> None: ...


class Reply:
    """Tracks one request through its steps. It ends when one raises, or the last returns."""

    __slots__ = ("_answered", "_requester", "_state")

    def __init__(self, requester: Requester) -> None:
        self._requester = requester
        self._state: Literal["running", "waiting", "ended"] = "running"
        self._answered = False

    def send(self, answer: Message) -> None:
        """Send the request's answer. Only the first goes out, and no refusal follows it."""
        if not self._answered:
            self._requester.answer(answer)
            self._answered = True

    def later(self, step: Callable[[T], None]) -> Callable[[T | RefusedError], None]:
        """A callback for what is awaited. It runs `step` on a result, or passes a refusal on."""
        self._state = "waiting"
        return partial(self._resume, step)

    def when_settled(self) -> Callable[[RefusedError | None], None]:
        """A callback for a queued action, which ends the request with that action's outcome."""
        self._state = "waiting"
        return self._end

    def run(self, step: Callable[..., None], *arguments: object) -> None:
        try:
            step(*arguments)
        except RefusedError as refusal:
            self._end(refusal)
        except Exception:
            log.exception("A request could not be handled.")
            self._end(RefusedError(Reason.BUG))
        if self._state == "running":
            self._end(None)

    def _resume(self, step: Callable[[T], None], result: T | RefusedError) -> None:
        if isinstance(result, RefusedError):
            self._end(result)
        elif self._state == "waiting":
            self._state = "running"
            self.run(step, result)

    def _end(self, refusal: RefusedError | None) -> None:
        if self._state != "ended":
            answered, self._answered, self._state = self._answered, True, "ended"
            self._requester.request_ended(None if answered else refusal)
