"""Each browser has one visit. A new socket resumes it, takes over from it, or is turned away."""

import asyncio

from nox_server.doors.guests import Guests
from nox_server.doors.web.allowance import Allowance
from nox_server.doors.web.browsers import Browser
from nox_server.doors.web.forms import Wishes
from nox_server.doors.web.link import Closing
from nox_server.doors.web.visit import Visit

# Starting a client is most of its cost. A whole room may arrive at once, but not over and over.
_STARTS_PER_SECOND = 2


class Visits:
    def __init__(self, guests: Guests) -> None:
        self._guests = guests
        self._by_key: dict[str, Visit] = {}
        self._starts = Allowance(_STARTS_PER_SECOND, guests.capacity)
        self._queue = asyncio.Lock()

    def admit(self, browser: Browser, address: str, wishes: Wishes) -> Visit | Closing:
        key, visits = browser.key, self._by_key
        if (old := visits.get(key)) is not None:
            if old.can_resume(wishes):
                return old
            if wishes.unasked and wishes.tab != old.wishes.tab and old.is_shown:
                return Closing.OTHER_TAB
            old.end(Closing.OTHER_TAB)
        elif len(visits) >= self._guests.capacity:
            return Closing.FULL
        visit = visits[key] = Visit(self._guests, browser, address, wishes, self._turn_to_start)
        visit.task.add_done_callback(lambda _: visits.get(key) is visit and visits.pop(key))
        return visit

    async def _turn_to_start(self) -> None:
        # A visit that is taken over leaves the queue, so no browser has two places in it.
        async with self._queue:
            await asyncio.sleep(self._starts.seconds_owed())
            self._starts.spend(1)
