"""All that must survive a restart about one tournament, as an immutable value."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.game.scoring import VariantName
from nox_protocol.wire.message import Phase
from nox_protocol.wire.tournaments import Placing, TournamentListing
from nox_server.state.player import Player

WINNERS_POINTS = 24
"""For beating everybody. Half of it divides by any number of opponents, so points are whole."""


class Entrant(Struct, frozen=True, gc=False):
    player: Player
    status: Literal["in", "out", "gone"] = "in"
    """Those who are out are not seated. Those who are gone also get no updates."""


class DrawnTable(Struct, frozen=True, gc=False):
    """One table of one game of a tournament: who was drawn for it, and their totals."""

    table: int
    """Its id is chosen first, so that after a crash the table can be found or opened."""
    players: tuple[int, ...]
    totals: tuple[int, ...] | None = None
    unearned: tuple[int, ...] = ()
    """The players who gain nothing from it."""

    def points(self) -> list[int]:
        """The share of opponents beaten, with a tie as half. Its mean is the same at any size."""
        totals = self.totals or ()
        halves = [sum((own > other) + (own >= other) for other in totals) - 1 for own in totals]
        return [WINNERS_POINTS * each // (2 * (len(totals) - 1)) for each in halves]


class TournamentState(Struct, frozen=True, gc=False):
    id: int
    code: str
    variant: VariantName
    games: int
    target: int | None = None
    entrants: tuple[Entrant, ...] = ()
    draws: tuple[tuple[DrawnTable, ...], ...] = ()
    """The tables of each game that has begun."""
    ended: bool = False
    """It was ended before its last game."""

    @property
    def unfinished_tables(self) -> list[DrawnTable]:
        return [drawn for draw in self.draws[-1:] for drawn in draw if drawn.totals is None]

    @property
    def played(self) -> int:
        return len(self.draws) - bool(self.unfinished_tables)

    @property
    def last_game(self) -> bool:
        """Whether the last game has begun."""
        return len(self.draws) == self.games

    @property
    def phase(self) -> Phase:
        if self.ended or self.played == self.games:
            return "over"
        return "playing" if self.draws else "waiting"

    def players(self, *statuses: str) -> list[Player]:
        return [each.player for each in self.entrants if each.status in statuses]

    def with_names(self, names: Mapping[int, str]) -> "TournamentState":
        entrants = tuple(replace(e, player=e.player.as_in(names)) for e in self.entrants)
        return self if entrants == self.entrants else replace(self, entrants=entrants)

    def standings(self) -> dict[int, Placing]:
        """Placings by player, best first. Only games that every table has finished count."""
        points, wins, totals = Counter[int](), Counter[int](), Counter[int]()
        for drawn in (drawn for draw in self.draws[: self.played] for drawn in draw):
            scores = drawn.totals or ()
            for player, gain, total in zip(drawn.players, drawn.points(), scores, strict=True):
                if player in drawn.unearned:
                    continue
                points[player] += gain
                wins[player] += total == max(scores)
                totals[player] += total
        live = self.phase != "over"
        placings = {
            (n := each.player.id): Placing(
                each.player.name, points[n], wins[n], totals[n], live and each.status != "in"
            )
            for each in self.entrants
        }
        order = sorted(placings, key=lambda n: (-points[n], -wins[n], -totals[n]))
        return {player: placings[player] for player in order}

    def listing(self, date: float) -> TournamentListing:
        leaders = tuple(each.name for each in self.standings().values())[:3]
        progress = self.games, self.played, len(self.entrants)
        return TournamentListing(
            self.code, self.phase, self.variant, *progress, leaders, int(date), self.last_game
        )
