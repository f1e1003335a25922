"""The guests of one door: their places, their tickets, and seeing them out."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nox_server.doors import messages

# Time to type a name and the password. After it the place goes to somebody else.
_SIGN_IN_SECONDS = 120


class Guests:
    def __init__(self, setup: messages.Setup, data: Path) -> None:
        self.data = data
        self.game, self.capacity = setup.game, setup.capacity
        self.visits: set[asyncio.Task[None]] = set()
        self._deadlines: dict[str, asyncio.TimerHandle] = {}

    @contextmanager
    def ticket(self, address: str, key: str | None, hang_up: Callable[[], None]) -> Iterator[str]:
        """The secret with which the server knows this guest's client, while it runs."""
        ticket = secrets.token_hex(16)
        messages.tell_server(messages.Arrived(ticket, address, key))
        self._deadlines[ticket] = asyncio.get_running_loop().call_later(_SIGN_IN_SECONDS, hang_up)
        try:
            yield ticket
        finally:
            self.cancel_deadline(ticket)
            messages.tell_server(messages.Gone(ticket))

    def cancel_deadline(self, ticket: str) -> None:
        if deadline := self._deadlines.pop(ticket, None):
            deadline.cancel()

    async def end_visits(self) -> None:
        for visit in self.visits:
            visit.cancel()
        await asyncio.gather(*self.visits, return_exceptions=True)
