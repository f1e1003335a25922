"""What the person knows of the evening beyond their table."""

import time

from nox_protocol.wire.people import Crowd, Invitation
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentListing

USUAL_GAMES = 3


class Party:
    def __init__(self) -> None:
        self.crowd: Crowd | None = None
        """None on a server that does not tell."""
        self.invitation: Invitation | None = None
        self.tournament: Tournament | None = None
        """The one that they have entered or are looking at."""
        self.next_game: float | None = None
        """On the monotonic clock."""

    @property
    def open_tournaments(self) -> list[TournamentListing]:
        """Newest first."""
        return list(self.crowd.tournaments) if self.crowd else []

    @property
    def has_game_to_come(self) -> bool:
        """Whether somebody who entered the tournament now would get to play."""
        now = self.tournament
        return bool(now and now.phase != "over" and now.played + bool(now.tables) < now.games)

    def take(self, tournament: Tournament | None) -> Tournament | None:
        """Returns the one before."""
        before, self.tournament = self.tournament, tournament
        wait = tournament.next_in if tournament else None
        self.next_game = None if wait is None else time.monotonic() + wait
        return before

    def placing_of(self, name: str) -> Placing | None:
        standings = self.tournament.standings if self.tournament else ()
        return next((each for each in standings if each.name == name), None)

    def is_in(self, name: str) -> bool:
        """Whether they will be seated for a next game."""
        own, tournament = self.placing_of(name), self.tournament
        return bool(own and tournament and not own.out and tournament.phase != "over")
