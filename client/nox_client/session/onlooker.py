"""Takes the big screen from game to game."""

import asyncio
import math
import time
from contextlib import suppress

from nox_client.errors import OfflineError, RequestRefusedError
from nox_client.session.client import Client
from nox_protocol.wire import requests
from nox_protocol.wire.events import View

_LOOK_SECONDS = 0.25
_RESULT_SECONDS = 8
_STALLED_SECONDS = 20
_PODIUM_SECONDS = 30


class Onlooker:
    def __init__(self, client: Client, wanted: str | None) -> None:
        self._client, self._wanted = client, wanted
        self._sight: object = None
        self._since = 0.0

    async def run(self) -> None:
        while True:
            with suppress(RequestRefusedError, OfflineError):
                await self._look()
            await asyncio.sleep(_LOOK_SECONDS)

    async def _look(self) -> None:
        client = self._client
        if client.server.dropped or client.place is None:
            return
        if (view := client.view) is None:
            await self._choose()
        elif view.you is None and self._has_seen_enough(view):
            await client.ask(requests.Leave(view.table))

    def _has_seen_enough(self, view: View) -> bool:
        deserted = not any(seat.connected and not seat.bot for seat in view.seats)
        stalled = (view.paused or deserted) and view.table != self._wanted
        seconds = self._seconds_of((view.game, view.turn, stalled))
        if not view.winners:
            return stalled and seconds >= _STALLED_SECONDS
        # Most of a short break between a tournament's games belongs to the standings.
        pause = self._client.room.tournament and self._client.room.tournament.next_in
        return seconds >= min(_RESULT_SECONDS, (pause or math.inf) / 3)

    async def _choose(self) -> None:
        client, lobby, tournament = self._client, self._client.lobby, self._client.room.tournament
        if tournament is not None and tournament.phase == "over":
            if self._seconds_of(tournament.tournament) < _PODIUM_SECONDS:
                return
            tournament = None
        if tournament is None and lobby.crowd.tournaments:
            await client.ask(requests.FollowTournament(lobby.crowd.tournaments[0].tournament))
            return
        running = [t.table for t in lobby.tables.values() if t.phase == "playing" and not t.idle]
        if tournament is not None and tournament.phase == "playing":
            running = [code for code in tournament.tables if code in running]
        if running:
            await client.ask(requests.Watch(running[0]))

    def _seconds_of(self, sight: object) -> float:
        if sight != self._sight:
            self._sight, self._since = sight, time.monotonic()
        return time.monotonic() - self._since
