"""A table's clocks. It wakes once a second while one is shown, and when one can be called."""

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
        deadline = self._page.table.deadline
        return None if deadline is None or self._page.client.dropped else _until(deadline)

    @property
    def waits(self) -> dict[int, int]:
        """By seat."""
        ends = {} if self._page.client.dropped else self._page.table.stand_ins
        return {seat: _until(end) for seat, end in ends.items()}

    def follow(self) -> None:
        page, table, seconds, now = self._page, self._page.table, self.seconds, time.monotonic()
        if self._tick is not None:
            self._tick.stop()
            self._tick = None
        ends = [end for end in (table.deadline, *table.stand_ins.values()) if end and end > now]
        waits = [(end - now) % 1 for end in ends]
        if table.could_call_clock and not table.can_call_clock:
            waits.append((table.clock_at or 0) - now)
        if waits and page.is_mounted and not page.client.dropped:
            self._tick = page.set_timer(min(waits) + 0.01, page.update)
        hurry = table.my_turn and seconds and seconds <= WARNING_SECONDS
        if hurry and self._warned_turn != table.view.turn:
            self._warned_turn = table.view.turn
            page.app.bell()


def _until(end: float) -> int:
    return max(math.ceil(end - time.monotonic()), 0)
