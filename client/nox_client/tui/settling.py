"""Keeps a key that was already on its way from acting on something that has only just appeared."""

import time

# Longer than a reaction plus a slow SSH link, shorter than reading what appeared.
SETTLE_SECONDS = 0.8


class Settling:
    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._since = time.monotonic()

    def is_over(self) -> bool:
        return time.monotonic() - self._since >= SETTLE_SECONDS
