"""One browser's client. It outlives a short break in the link, so coming back is quick."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from nox_protocol.wire.launch import Launch
from nox_server.doors.client_command import (
    EXIT_SECONDS,
    LARGEST,
    client_arguments,
    client_environment,
)
from nox_server.doors.guests import Guests
from nox_server.doors.web.browsers import Browser
from nox_server.doors.web.forms import Wishes
from nox_server.doors.web.link import Closing, Link, TooFastError
from nox_server.doors.web.piped_client import PipedClient, start_piped

log = logging.getLogger(__name__)

_LINGER_SECONDS = 5
_REPAINT = b'{"repaint":true}\n'


class Visit:
    def __init__(
        self,
        guests: Guests,
        browser: Browser,
        address: str,
        wishes: Wishes,
        turn_to_start: Callable[[], Awaitable[None]],
    ) -> None:
        self.wishes = wishes
        self._guests = guests
        self._link: Link | None = None
        self._input: asyncio.Future[asyncio.StreamWriter] = asyncio.Future()
        self._linger: asyncio.TimerHandle | None = None
        self._closing = Closing.GOING_AWAY
        self._ending = False
        self.task = guests.begin_visit(self._run(browser, address, turn_to_start))

    @property
    def is_shown(self) -> bool:
        return self._link is not None and not self._ending

    def can_resume(self, wishes: Wishes) -> bool:
        # Plain mode cannot say again what was missed, but a new one tells how things stand.
        same = (wishes.tab, wishes.mode) == (self.wishes.tab, self.wishes.mode)
        return same and wishes.mode != "plain" and not self._ending

    def end(self, closing: Closing = Closing.GOING_AWAY) -> None:
        if not self._ending:
            self._ending, self._closing = True, closing
            self.task.cancel()

    async def serve(self, link: Link) -> Closing:
        """Until the link closes, another takes its place, or the visit ends. Returns why."""
        if self._link is not None:
            self._link.cut()
        if self._linger is not None:
            self._linger.cancel()
        self._link = link
        listening = asyncio.create_task(self._listen(link))
        try:
            await asyncio.wait([listening, self.task], return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
            if self._link is link:
                self._let_go()
        # A socket takes one reader at a time, and closing it reads too.
        await asyncio.wait([listening])
        return self._closing

    async def _listen(self, link: Link) -> None:
        if self._input.done() and self.wishes.mode != "plain":
            await self._type(_REPAINT)
        try:
            async for line in link.lines():
                await self._type(line)
        except TooFastError:
            self.end(Closing.TOO_FAST)

    async def _type(self, line: bytes) -> None:
        client = await asyncio.shield(self._input)
        # A client that has just left may still have last words for the page.
        with suppress(ConnectionError):
            client.write(line)
            await client.drain()

    def _let_go(self) -> None:
        self._link = None
        if not self._ending:
            seconds = 0 if self.wishes.mode == "plain" else _LINGER_SECONDS
            self._linger = asyncio.get_running_loop().call_later(seconds, self.end)

    async def _run(
        self, browser: Browser, address: str, turn_to_start: Callable[[], Awaitable[None]]
    ) -> None:
        try:
            await turn_to_start()
            with self._guests.place(address, browser.key, self._time_out, vouched=True) as place:
                await self._relay(await self._start(browser.name, *place))
        except OSError as error:
            log.error("a guest's client could not be started (%s).", error)
            self._closing = Closing.ENDED
            await self._send("The game could not be started for you; the server's log says why.")
        finally:
            self._ending = True

    def _time_out(self) -> None:
        self.end(Closing.ENDED)

    async def _start(self, name: str, ticket: str, home: str) -> PipedClient:
        wishes = self.wishes
        flags = ["--plain"] * (wishes.mode == "plain")
        flags += ["--table", wishes.table] * bool(wishes.table)
        environment = client_environment(
            ticket,
            home,
            NOX_BROWSER=wishes.mode,
            TERM="xterm-256color",
            COLUMNS=str(min(wishes.columns, LARGEST[0])),
            LINES=str(min(wishes.lines, LARGEST[1])),
        )
        arguments = client_arguments(self._guests.game, name, *flags)
        return await start_piped(self._guests.forks, Launch(arguments, environment, home))

    async def _relay(self, client: PipedClient) -> None:
        self._input.set_result(client.keys)
        try:
            async for line in client.screen:
                await self._send(line.decode(errors="replace").rstrip("\r\n"))
            # One that was killed did not mean to leave, so its page starts another.
            if await client.process.wait() in (0, 1):
                self._closing = Closing.ENDED
        finally:
            self._ending = True
            # It has nothing to put back or to save.
            with suppress(ProcessLookupError):
                client.process.kill()
            for stream in client.streams:
                stream.close()
            with suppress(TimeoutError):
                async with asyncio.timeout(EXIT_SECONDS):
                    await client.screen.read()
                    await client.process.wait()

    async def _send(self, line: str) -> None:
        if self._link is not None:
            await self._link.say(line)
