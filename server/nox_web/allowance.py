"""A rate with room for bursts."""

import time


class Allowance:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._counted = burst, time.monotonic()

    def seconds_owed(self) -> float:
        """How long until what was spent beyond the allowance has been made up."""
        before, self._counted = self._counted, time.monotonic()
        self._left = min(self._left + (self._counted - before) * self._per_second, self._burst)
        return max(-self._left / self._per_second, 0)

    def spend(self, amount: float) -> bool:
        """Whether it was within the allowance."""
        self.seconds_owed()
        self._left -= amount
        return self._left >= 0
