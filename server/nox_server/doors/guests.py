"""The guests of one door: their limit, their tickets, and ending their visits."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from nox_server.doors import messages
from nox_server.login import outsiders

# Time to type a name and the password. After it the place goes to somebody else.
_SIGN_IN_SECONDS = 120


class Guests:
    def __init__(self, setup: messages.Setup, data: Path) -> None:
        self.data = data
        self.game, self.capacity = setup.game, setup.capacity
        self.visits: set[asyncio.Task[None]] = set()
        self._has_password = setup.has_password
        self._deadlines: dict[str, asyncio.TimerHandle] = {}
        self._knocks: dict[int, asyncio.Future[str | None]] = {}
        self._numbers = count()

    def admits(self, peer: str, own: str) -> bool:
        """Whether a guest's address may enter. `own` is the address that they connected to."""
        return self._has_password or not outsiders.is_outsider(peer, own)

    def turn_away(self, peer: str) -> str:
        """Have the server log a refused guest. Returns the sentence to tell them."""
        messages.tell_server(messages.TurnedAway(peer))
        return outsiders.REFUSAL

    def begin_visit(self, visit: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(visit)
        self.visits.add(task)
        task.add_done_callback(self.visits.discard)
        return task

    @contextmanager
    def place(
        self, address: str, key: str | None, hang_up: Callable[[], object], *, vouched: bool = False
    ) -> Iterator[str]:
        """The secret by which the server knows this guest's client."""
        ticket = secrets.token_hex(16)
        messages.tell_server(messages.Arrived(ticket, address, key, vouched))
        self._deadlines[ticket] = asyncio.get_running_loop().call_later(_SIGN_IN_SECONDS, hang_up)
        try:
            yield ticket
        finally:
            self._cancel_deadline(ticket)
            messages.tell_server(messages.Gone(ticket))

    async def knock(
        self, address: str, key: str, guess: str, proof: str, *, encrypted: bool
    ) -> str | None:
        """Has the server check a guess, or the proof of one. Returns the proof if it holds."""
        number = next(self._numbers)
        answer = self._knocks[number] = asyncio.Future[str | None]()
        messages.tell_server(messages.Knock(number, address, key, encrypted, guess, proof))
        try:
            return await answer
        except asyncio.CancelledError:
            messages.tell_server(messages.Withdrawn(number))
            raise
        finally:
            del self._knocks[number]

    def hear(self, message: messages.ToDoor) -> None:
        match message:
            case messages.Probe():
                messages.tell_server(messages.Alive())
            case messages.SignedIn(ticket):
                self._cancel_deadline(ticket)
            case messages.Answer(number, proof):
                if (answer := self._knocks.get(number)) and not answer.done():
                    answer.set_result(proof)

    async def end_visits(self) -> None:
        for visit in self.visits:
            visit.cancel()
        await asyncio.gather(*self.visits, return_exceptions=True)

    def _cancel_deadline(self, ticket: str) -> None:
        if deadline := self._deadlines.pop(ticket, None):
            deadline.cancel()
