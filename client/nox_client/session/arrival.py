"""Where a client goes by itself: to the table of `--table`, or from game to game for `--watch`."""

import asyncio
import time
from contextlib import suppress
from math import inf

from msgspec.structs import replace

from nox_client.backends.backend import Notice
from nox_client.errors import OfflineError, RequestRefusedError
from nox_client.session import errands
from nox_client.session.client import Client
from nox_protocol.wire import requests
from nox_protocol.wire.events import View

_LOOK_SECONDS = 0.25
_RESULT_SECONDS = 8
_STALLED_SECONDS = 20
_PODIUM_SECONDS = 30


async def arrive(client: Client) -> None:
    """Runs for the length of a login."""
    login = client.login
    if login.mode != "server" or not (login.table or login.watch or login.plan):
        return
    await client.until(lambda: client.place is not None and client.name)
    code, client.login = client.login.table, replace(client.login, table=None, plan=None)
    try:
        if code and client.login.watch:
            await _show_code(client, code)
        elif code:
            await errands.join(client, code)
        elif login.plan and client.table is None:
            await client.ask(login.plan)
    except (RequestRefusedError, OfflineError) as error:
        client.tell(Notice(str(error)))
    onlooker = _Onlooker(client, code)
    while client.login.watch:
        with suppress(RequestRefusedError, OfflineError):
            await onlooker.look()
        await asyncio.sleep(_LOOK_SECONDS)


async def _show_code(client: Client, code: str) -> None:
    try:
        await client.ask(requests.Watch(code))
    except RequestRefusedError as no_table:
        try:
            await client.ask(requests.FollowTournament(code))
        except RequestRefusedError:
            raise no_table from None


class _Onlooker:
    def __init__(self, client: Client, wanted: str | None) -> None:
        self._client, self._wanted = client, wanted
        self._sight: object = None
        self._since = 0.0

    async def look(self) -> None:
        client = self._client
        if client.dropped or client.place is None:
            return
        if client.table is None:
            await self._choose()
        elif (view := client.table.view).you is None and self._has_seen_enough(view):
            await client.ask(requests.Leave(view.table))

    def _has_seen_enough(self, view: View) -> bool:
        deserted = not any(seat.connected and not seat.bot for seat in view.seats)
        stalled = (view.paused or deserted) and view.table != self._wanted
        seconds = self._seconds_of((view.game, view.turn, stalled))
        if not view.winners:
            return stalled and seconds >= _STALLED_SECONDS
        # Most of a short break between a tournament's games belongs to the standings.
        pause = self._client.party.tournament and self._client.party.tournament.next_in
        return seconds >= min(_RESULT_SECONDS, (pause or inf) / 3)

    async def _choose(self) -> None:
        client, party = self._client, self._client.party
        tournament = party.tournament
        if tournament is not None and tournament.phase == "over":
            if self._seconds_of(tournament.tournament) < _PODIUM_SECONDS:
                return
            tournament = None
        if tournament is None and party.open_tournaments:
            await client.ask(requests.FollowTournament(party.open_tournaments[0].tournament))
            return
        running = [
            c for c, each in client.listings.items() if each.phase == "playing" and not each.idle
        ]
        if tournament is not None and tournament.phase == "playing":
            running = [code for code in tournament.tables if code in running]
        if running:
            await client.ask(requests.Watch(running[0]))

    def _seconds_of(self, sight: object) -> float:
        if sight != self._sight:
            self._sight, self._since = sight, time.monotonic()
        return time.monotonic() - self._since
