"""A queue of low-priority input, handled a little at a time so that moves are not delayed."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

_WORKING_SECONDS = 0.002
# What a step writes or stores takes its time later, where this clock does not see it.
_MOST_STEPS = 16
# A loop that never sleeps keeps the interpreter from the thread that commits.
_RESTING_SECONDS = 0.001


class Backlog:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._steps: deque[Callable[[], None]] = deque()
        self._working = False

    def add(self, step: Callable[[], None]) -> None:
        self._steps.append(step)
        if not self._working:
            self._working = True
            self._loop.call_soon(self._work)

    def _work(self) -> None:
        end = time.perf_counter() + _WORKING_SECONDS
        try:
            for _ in range(min(len(self._steps), _MOST_STEPS)):
                self._steps.popleft()()
                if time.perf_counter() >= end:
                    break
        finally:
            self._working = bool(self._steps)
            if self._working:
                self._loop.call_later(_RESTING_SECONDS, self._work)
