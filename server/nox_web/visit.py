"""One browser's client. It outlives a short break in the link, so that its seat stays taken."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from nox_client.backends.backend import Login
from nox_client.errors import ClientError
from nox_client.locales import Reader, code_for
from nox_client.profile.guest import GuestProfile
from nox_client.session.client import Client
from nox_client.web.face import PageFace
from nox_client.web.messages import Arrival, FromPage, Update
from nox_server.doors.guests import Guests
from nox_web.allowance import Allowance
from nox_web.browsers import Browser
from nox_web.link import Closing, Link, TooFastError

log = logging.getLogger(__name__)
_LINGER_SECONDS = 5
# The share of the process's time that one page may take, which leaves the rest to the others.
_SHARE, _BURST_SECONDS = 0.1, 0.1


class Guest(NamedTuple):
    browser: Browser
    address: str
    watches: bool
    """It is the screen for the room."""


class Visit:
    def __init__(
        self,
        guests: Guests,
        guest: Guest,
        arrival: Arrival,
        turn_to_start: Callable[[], Awaitable[None]],
    ) -> None:
        self.tab = arrival.tab
        self._guests = guests
        self._link: Link | None = None
        self._face: asyncio.Future[PageFace] = asyncio.Future()
        self._linger: asyncio.TimerHandle | None = None
        self._closing, self._farewell = Closing.GOING_AWAY, ""
        self._ending, self._drawing = False, Allowance(_SHARE, _BURST_SECONDS)
        self.task = guests.begin_visit(self._run(guest, arrival, turn_to_start))

    @property
    def is_shown(self) -> bool:
        return self._link is not None and not self._ending

    def can_resume(self, arrival: Arrival) -> bool:
        # A link to a table or a seat is followed by a new client.
        return arrival.tab == self.tab and not (self._ending or arrival.table or arrival.seat)

    def end(self, closing: Closing = Closing.GOING_AWAY) -> None:
        if not self._ending:
            self._ending, self._closing = True, closing
            self.task.cancel()

    async def serve(self, link: Link, arrival: Arrival) -> Closing:
        """Until the link closes, another takes its place, or the visit ends. Returns why."""
        if self._link is not None:
            self._link.cut()
        if self._linger is not None:
            self._linger.cancel()
        self._link = link
        work = [
            asyncio.create_task(each) for each in (self._listen(link), self._draw(link, arrival))
        ]
        try:
            await asyncio.wait([*work, self.task], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in work:
                task.cancel()
            if self._link is link:
                self._link = None
                self._linger = asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.end)
        # A socket takes one reader at a time, and closing it reads too.
        for outcome in await asyncio.gather(*work, return_exceptions=True):
            if isinstance(outcome, TooFastError):
                self.end(Closing.TOO_FAST)
            elif isinstance(outcome, Exception):
                self._fail(outcome)
        if self._farewell:
            await link.say(Update(farewell=self._farewell))
        return self._closing

    async def _listen(self, link: Link) -> None:
        async for message in link.messages(FromPage):
            if self._face.done():
                self._face.result().take(message)
            await asyncio.sleep(0)

    async def _draw(self, link: Link, arrival: Arrival) -> None:
        face = await asyncio.shield(self._face)
        face.meet_page(arrival.bookmark)
        while await face.changed.wait() and self._link is link:
            began = time.process_time()
            if (update := face.update()) != Update():
                await link.say(update)
            self._drawing.spend(time.process_time() - began)
            await asyncio.sleep(self._drawing.seconds_owed())

    async def _run(
        self, guest: Guest, arrival: Arrival, turn_to_start: Callable[[], Awaitable[None]]
    ) -> None:
        key = None if guest.watches else guest.browser.key
        try:
            await turn_to_start()
            hang_up = partial(self.end, Closing.ENDED)
            with self._guests.place(guest.address, key, hang_up, vouched=True) as ticket:
                await self._play(guest, arrival, ticket)
            self._closing = Closing.ENDED
        except Exception as error:
            self._fail(error)
        finally:
            self._ending = True

    async def _play(self, guest: Guest, arrival: Arrival, ticket: str) -> None:
        name, code = (None, None) if guest.watches else arrival.seat or (guest.browser.name, None)
        table = arrival.table.upper() or None
        login = Login(
            self._guests.game,
            name,
            code=code,
            ticket=ticket,
            table=table,
            watch=guest.watches,
            unasked=arrival.unasked,
        )
        chosen = code_for(arrival.language) if arrival.chosen else None
        reader = Reader.wishing([arrival.language], chosen, touch=arrival.touch)
        client = Client(login, GuestProfile(arrival.zone), reader)
        self._face.set_result(face := PageFace(client, arrival.bookmark))
        try:
            await client.run(face)
        except ClientError as error:
            self._farewell = client.language.plain(error.text)
        finally:
            face.close()

    def _fail(self, error: Exception) -> None:
        log.error("a guest's page met a bug", exc_info=error)
        self.end(Closing.FAULT)
