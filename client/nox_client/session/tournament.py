"""The tournament that the person has entered or is looking at."""

import time
from typing import Any

from nox_client.backends.backend import Notice
from nox_client.errors import RequestRefusedError
from nox_client.session.changes import Refreshed, TournamentChanged
from nox_client.session.connection import Connection
from nox_protocol.wire import requests
from nox_protocol.wire.events import View
from nox_protocol.wire.limits import ENTRANTS
from nox_protocol.wire.reasons import Code
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentNews


class TournamentRoom:
    def __init__(self) -> None:
        self.tournament: Tournament | None = None
        self._due: float | None = None
        self.views: dict[str, View] = {}
        """Of the tables of the latest game. Only a screen for the room is sent them."""
        self._sent: list[dict[str, Any]] = []

    @property
    def code(self) -> str | None:
        return self.tournament.tournament if self.tournament else None

    @property
    def seconds_left(self) -> float | None:
        """Until it goes on by itself."""
        return None if self._due is None else max(self._due - time.monotonic(), 0)

    def take(self, told: Tournament | TournamentNews | None) -> TournamentChanged:
        before = self.tournament
        if isinstance(told, TournamentNews):
            if before is None or before.tournament != told.tournament:
                return TournamentChanged(before)
            told = told.applied_to(before)
        # One that everybody has left is gone.
        now = self.tournament = told if told and told.standings else None
        self._due = None if not now or now.next_in is None else time.monotonic() + now.next_in
        running = now.tables if now else ()
        goes_on = now and before and now.phase == "playing" and {*running} <= {*before.tables}
        self.views = {
            code: view
            for code, view in self.views.items()
            if code in running or (goes_on and view.winners)
        }
        return TournamentChanged(before)

    def see(self, view: View) -> None:
        tables = self.tournament.tables if self.tournament else ()
        if view.table in (*tables, *self.views) and len(self.views) < ENTRANTS:
            self.views[view.table] = view

    def configure(self, server: Connection, changes: dict[str, Any]) -> None:
        """Until the server has answered, `pending` has them, so that quick keys add up."""

        def answered(_sent: object) -> None:
            self._sent.remove(changes)
            server.tell(Refreshed())

        sent = server.start(server.ask(requests.ConfigureTournament(self.code or "", **changes)))
        self._sent.append(changes)
        sent.add_done_callback(answered)

    @property
    def pending(self) -> dict[str, Any]:
        return {name: value for changes in self._sent for name, value in changes.items()}

    def placing_of(self, name: str) -> Placing | None:
        standings = self.tournament.standings if self.tournament else ()
        return next((each for each in standings if each.name == name), None)

    def is_in(self, name: str) -> bool:
        """Whether they will be seated for a next game."""
        own, tournament = self.placing_of(name), self.tournament
        return bool(own and tournament and not own.out and tournament.phase != "over")

    async def follow_again(self, server: Connection) -> None:
        if self.code is not None:
            try:
                await server.ask(requests.FollowTournament(self.code))
            except RequestRefusedError as refusal:
                server.tell(self.take(None))
                if refusal.code == Code.REMOVED:
                    server.tell(Notice(refusal.text))
