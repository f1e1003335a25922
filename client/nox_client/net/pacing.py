"""Keeps a client inside the server's limit on messages, so that none is refused as too fast."""

import asyncio
from collections import deque
from collections.abc import Callable

from nox_protocol.wire import limits
from nox_protocol.wire.message import Message
from nox_protocol.wire.requests import Play

# Spare for pongs, which cannot wait, and for messages that the network bunches up.
_BURST = 0.7 * limits.MESSAGE_BURST
_PER_SECOND = 0.9 * limits.MESSAGES_PER_SECOND


class Pacer:
    def __init__(self, send: Callable[[Message, int], None]) -> None:
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._queue: deque[tuple[Message, int]] = deque()
        self._allowance, self._counted = _BURST, self._loop.time()

    def send(self, message: Message, request_id: int) -> None:
        self._queue.append((message, request_id))
        if len(self._queue) == 1:
            self._flush()

    def _flush(self) -> None:
        now = self._loop.time()
        self._allowance = min(self._allowance + (now - self._counted) * _PER_SECOND, _BURST)
        self._counted = now
        while self._queue:
            cost = not isinstance(self._queue[0][0], Play)
            if self._allowance < cost:
                self._loop.call_later(1 / _PER_SECOND, self._flush)
                return
            self._allowance -= cost
            self._send(*self._queue.popleft())
