"""Takes the big screen from game to game."""

import asyncio
import time
from contextlib import suppress
from itertools import count

from nox_client.errors import OfflineError, RequestRefusedError
from nox_client.session.client import Client
from nox_protocol.wire import requests
from nox_protocol.wire.events import View
from nox_protocol.wire.limits import PODIUM_SECONDS
from nox_protocol.wire.tournaments import Tournament

_LOOK_SECONDS = 0.25
_LOOKS_FOR_AN_INVITATION = 20
_RESULT_SECONDS = 8
_STALLED_SECONDS = 20
_SHORTEST_PODIUM_SECONDS = 30
_UNLISTED_SECONDS = 3


class Onlooker:
    def __init__(self, client: Client, wanted: str | None) -> None:
        self._client, self._wanted = client, wanted
        self._sight: object = None
        self._since = 0.0

    async def run(self) -> None:
        for look in count():
            with suppress(RequestRefusedError, OfflineError):
                # After a restart the server is back before its doors are.
                if look % _LOOKS_FOR_AN_INVITATION == 0:
                    await self._client.learn_invitation()
                await self._look()
            await asyncio.sleep(_LOOK_SECONDS)

    async def _look(self) -> None:
        client, tournament = self._client, self._client.room.tournament
        if client.server.dropped or client.place is None:
            return
        if view := client.view:
            if self._has_seen_game(view):
                await client.ask(requests.Leave(view.table))
        elif tournament is None:
            await self._choose()
        elif self._has_seen_tournament(tournament):
            with suppress(RequestRefusedError):
                await client.ask(requests.Withdraw(tournament.tournament))
            client.take_tournament(None)

    def _games(self) -> list[str]:
        tables = self._client.lobby.tables.values()
        return [each.table for each in tables if each.phase == "playing" and not each.idle]

    def _has_seen_game(self, view: View) -> bool:
        deserted = not any(seat.connected and not seat.bot for seat in view.seats)
        seconds = self._seconds_of((view.game, view.turn, view.paused or deserted))
        if view.winners:
            return seconds >= _RESULT_SECONDS
        stalled = (view.paused or deserted) and seconds >= _STALLED_SECONDS
        return view.table != self._wanted and (
            stalled or bool(self._client.lobby.crowd.tournaments)
        )

    def _has_seen_tournament(self, shown: Tournament) -> bool:
        listed = {each.tournament: each.phase for each in self._client.lobby.crowd.tournaments}
        seconds = self._seconds_of((shown.tournament, shown.phase, shown.tournament in listed))
        if shown.phase == "over":
            if listed or not any(each.points for each in shown.standings):
                return seconds >= _SHORTEST_PODIUM_SECONDS
            return seconds >= PODIUM_SECONDS and bool(self._games())
        if shown.tournament == self._wanted:
            return False
        # The server stops listing one that everybody has left.
        abandoned = shown.tournament not in listed and seconds >= _UNLISTED_SECONDS
        return abandoned or (shown.phase == "waiting" and "playing" in listed.values())

    async def _choose(self) -> None:
        client = self._client
        if listed := client.lobby.crowd.tournaments:
            chosen = max(listed, key=lambda each: each.phase == "playing")
            await client.ask(requests.FollowTournament(chosen.tournament))
        elif games := self._games():
            await client.ask(requests.Watch(games[0]))
            # So as to hear of a tournament meanwhile.
            await client.ask(requests.ListTables(follow=True, crowd=True))

    def _seconds_of(self, sight: object) -> float:
        if sight != self._sight:
            self._sight, self._since = sight, time.monotonic()
        return time.monotonic() - self._since
