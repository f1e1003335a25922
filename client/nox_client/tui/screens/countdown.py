"""The turn timer on screen. It wakes once a second, and only while a timer runs."""

import math
import time

from textual.timer import Timer

from nox_client.session.table import WARNING_SECONDS
from nox_client.tui.screens.table_page import TablePage


class Countdown:
    def __init__(self, page: TablePage) -> None:
        self._page = page
        self._tick: Timer | None = None
        self._warned_turn: int | None = None

    @property
    def seconds(self) -> int | None:
        if (deadline := self._page.table.deadline) is None or self._page.client.dropped:
            return None
        return max(math.ceil(deadline - time.monotonic()), 0)

    def follow(self, turn: int) -> None:
        page, seconds, deadline = self._page, self.seconds, self._page.table.deadline
        if self._tick is not None:
            self._tick.stop()
            self._tick = None
        if not seconds or deadline is None or not page.is_mounted:
            return
        self._tick = page.set_timer((deadline - time.monotonic()) % 1 + 0.01, page.update)
        if page.table.my_turn and seconds <= WARNING_SECONDS and self._warned_turn != turn:
            self._warned_turn = turn
            page.app.bell()
