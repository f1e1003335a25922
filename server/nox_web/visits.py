"""Each browser has one visit. A new socket resumes it, takes over from it, or is turned away."""

import asyncio

from nox_client.web.messages import Arrival
from nox_server.doors.guests import Guests
from nox_web.allowance import Allowance
from nox_web.link import Closing
from nox_web.visit import Guest, Visit

# A whole room may arrive at once, but nobody can keep the process busy with logins.
_STARTS_PER_SECOND = 10


class Visits:
    def __init__(self, guests: Guests) -> None:
        self._guests = guests
        self._by_key: dict[tuple[str, bool], Visit] = {}
        self._starts = Allowance(_STARTS_PER_SECOND, guests.capacity)
        self._queue = asyncio.Lock()

    def admit(self, guest: Guest, arrival: Arrival) -> Visit | Closing:
        key, visits = (guest.browser.key, guest.watches), self._by_key
        if (old := visits.get(key)) is not None:
            if old.can_resume(arrival):
                return old
            if arrival.unasked and arrival.tab != old.tab and old.is_shown:
                return Closing.OTHER_TAB
            old.end(Closing.OTHER_TAB)
        elif len(visits) >= self._guests.capacity:
            return Closing.FULL
        visit = visits[key] = Visit(self._guests, guest, arrival, self._turn_to_start)
        visit.task.add_done_callback(lambda _: visits.get(key) is visit and visits.pop(key))
        return visit

    async def _turn_to_start(self) -> None:
        # A visit that is taken over leaves the queue, so no browser has two places in it.
        async with self._queue:
            await asyncio.sleep(self._starts.seconds_owed())
            self._starts.spend(1)
