"""Time, handed to whatever needs it so that tests and simulations can supply their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that only ever go up, for measuring waits."""

    def date(self) -> float:
        """Unix time, for what is stored."""

    def after(self, seconds: float, callback: Callable[[], None]) -> Timer: ...


class LoopClock:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()

    def now(self) -> float:
        return time.monotonic()

    def date(self) -> float:
        return time.time()

    def after(self, seconds: float, callback: Callable[[], None]) -> Timer:
        return self._loop.call_later(seconds, callback)
