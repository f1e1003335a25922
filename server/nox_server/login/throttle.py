"""Slows down guessing at the password and at seat codes."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from ipaddress import IPv6Network

from nox_server.clock import Clock, Timer

_SECONDS_FOR_A_GUESS = 1.0
# Addresses can be had in thousands, or made up behind a tunnel that passes headers on.
_MOST_SOURCES = 20
_ALL_OTHERS = "all others"

SkipDelay = Callable[[], None]
"""Lets the next guess go at once. Call it if this one was right, or was never looked at."""
Check = Callable[[SkipDelay], None]


@dataclass(slots=True)
class _Queue:
    checks: deque[Check] = field(default_factory=deque)
    pause: Timer | None = None
    advancing: bool = False


class Throttle:
    """An address gets one wrong guess a second, however many connections it opens.

    A right guess waits its turn too: if it did not, no answer would already mean "wrong". Nobody
    is turned away. A connection makes one guess at a time, which bounds the queues.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._queues: dict[str, _Queue] = {}

    def in_turn(self, address: str, check: Check) -> None:
        """Run `check`, now or after the earlier guesses from this address."""
        source = _source(address)
        if source not in self._queues and len(self._queues) >= _MOST_SOURCES:
            source = _ALL_OTHERS
        self._queues.setdefault(source, _Queue()).checks.append(check)
        self._advance(source)

    def _advance(self, source: str) -> None:
        queue = self._queues[source]
        # A check may skip its delay at once, and a long queue must not become a deep recursion.
        if queue.advancing:
            return
        queue.advancing = True
        while queue.checks and queue.pause is None:
            queue.pause = self._clock.after(_SECONDS_FOR_A_GUESS, partial(self._resume, source))
            queue.checks.popleft()(partial(self._skip_delay, source, queue.pause))
        queue.advancing = False
        if queue.pause is None:
            del self._queues[source]

    def _skip_delay(self, source: str, pause: Timer) -> None:
        # A call that comes late must not end the pause after somebody else's guess.
        if source in self._queues and self._queues[source].pause is pause:
            pause.cancel()
            self._resume(source)

    def _resume(self, source: str) -> None:
        self._queues[source].pause = None
        self._advance(source)


def _source(address: str) -> str:
    # One machine can use any address in its IPv6 network.
    with suppress(ValueError):
        return str(IPv6Network((address.partition("%")[0], 64), strict=False))
    return address
