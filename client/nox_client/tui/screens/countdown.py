"""The turn timer on screen. It wakes once a second, and only while a timer runs."""

import math
import time

from textual.timer import Timer

from nox_client.session.client import WARNING_SECONDS
from nox_client.tui.screens.page import Page


class Countdown:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._tick: Timer | None = None
        self._warned_turn: int | None = None

    @property
    def seconds(self) -> int | None:
        model = self._page.model
        if model.deadline is None or model.dropped:
            return None
        return max(math.ceil(model.deadline - time.monotonic()), 0)

    def follow(self, turn: int) -> None:
        page, seconds, deadline = self._page, self.seconds, self._page.model.deadline
        if self._tick is not None:
            self._tick.stop()
            self._tick = None
        if not seconds or deadline is None or not page.is_mounted:
            return
        self._tick = page.set_timer((deadline - time.monotonic()) % 1 + 0.01, page.update)
        if page.model.my_turn and seconds <= WARNING_SECONDS and self._warned_turn != turn:
            self._warned_turn = turn
            page.app.bell()
