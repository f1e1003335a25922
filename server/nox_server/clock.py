"""Time, handed to whatever needs it so that tests and simulations can supply their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Monotonic seconds, for measuring waits."""

    def date(self) -> float:
        """Unix time, for what is stored."""

    def after(self, seconds: float, callback: Callable[[], None], /) -> Timer: ...


class LoopClock:
    now = staticmethod(time.monotonic)
    date = staticmethod(time.time)

    def __init__(self) -> None:
        self.after = asyncio.get_running_loop().call_later
