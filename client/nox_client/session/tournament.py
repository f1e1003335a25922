"""The tournament that the person has entered or is looking at."""

import time

from nox_client.errors import RequestRefusedError
from nox_client.session.changes import TournamentChanged
from nox_client.session.connection import Connection
from nox_protocol.wire import requests
from nox_protocol.wire.tournaments import Placing, Tournament


class TournamentRoom:
    def __init__(self) -> None:
        self.tournament: Tournament | None = None
        self.next_game: float | None = None
        """On the monotonic clock."""

    def take(self, tournament: Tournament | None) -> TournamentChanged:
        before, self.tournament = self.tournament, tournament
        wait = tournament.next_in if tournament else None
        self.next_game = None if wait is None else time.monotonic() + wait
        return TournamentChanged(before)

    def placing_of(self, name: str) -> Placing | None:
        standings = self.tournament.standings if self.tournament else ()
        return next((each for each in standings if each.name == name), None)

    def is_in(self, name: str) -> bool:
        """Whether they will be seated for a next game."""
        own, tournament = self.placing_of(name), self.tournament
        return bool(own and tournament and not own.out and tournament.phase != "over")

    async def follow_again(self, server: Connection) -> None:
        if self.tournament is not None:
            try:
                await server.ask(requests.FollowTournament(self.tournament.tournament))
            except RequestRefusedError:
                server.tell(self.take(None))
