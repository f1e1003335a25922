"""Input that can wait, taken a little at a time so that moves are served in between."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

_WORKING_SECONDS = 0.002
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
            while self._steps and time.perf_counter() < end:
                self._steps.popleft()()
        finally:
            self._working = bool(self._steps)
            if self._working:
                self._loop.call_later(_RESTING_SECONDS, self._work)
