"""All that must survive a restart about one tournament, as an immutable value."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.game.move import MAX_SEATS
from nox_protocol.game.scoring import VariantName
from nox_protocol.wire.message import Phase
from nox_protocol.wire.tournaments import WINNERS_POINTS, Placing, TournamentListing
from nox_server.state.player import Player

Status = Literal["in", "out", "gone"]
"""Those who are out are not seated. Those who are gone also get no updates."""
Why = Literal["left", "away", "withdrew", "removed"]
EndedBy = Literal["organiser", "operator", "too_few", "abandoned"]


class Entrant(Struct, frozen=True, gc=False, omit_defaults=True):
    player: Player
    status: Status = "in"
    why: Why | None = None


class DrawnTable(Struct, frozen=True, gc=False, omit_defaults=True):
    """One table of one game of a tournament: who was drawn for it, and their totals."""

    table: int
    """Its id is chosen first, so that after a crash the table can be found or opened."""
    players: tuple[int, ...]
    """Only one for a bye, which has its totals from the start and is never opened."""
    totals: tuple[int, ...] | None = None
    unearned: tuple[int, ...] = ()
    """The players who gain nothing from it. They come last."""
    left: tuple[int, ...] = ()
    """Those who have been taken out for leaving it. It happens once, so they can enter again."""
    spared: tuple[int, ...] = ()
    """Those whom a rival at this table has removed. They may still play it out."""

    def gains(self) -> Iterator[tuple[int, int, bool, int]]:
        """For each who has earned any: the player, their points, whether they won, their total.

        Points are the share of opponents beaten, with a tie as half, so a bye gets the mean.
        """
        totals = zip(self.players, self.totals or (), strict=False)
        earned = {player: total for player, total in totals if player not in self.unearned}
        opponents = len(self.players) - 1
        for player, own in earned.items():
            ahead = sum(other > own for other in earned.values())
            level = sum(other == own for other in earned.values()) - 1
            share = (opponents - ahead - level / 2) / opponents if opponents else 0.5
            yield player, round(WINNERS_POINTS * share), not ahead and own > 0, own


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
    ended_by: EndedBy | None = None
    name: str = ""
    seats: int = MAX_SEATS
    timer: int = 0
    organiser: int | None = None
    paused: bool = False
    removed: tuple[Player, ...] = ()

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

    @property
    def room(self) -> int:
        """The id of its chat room. The lobby has 0, and tables have those above."""
        return -self.id

    def players(self, *statuses: Status) -> list[Player]:
        return [each.player for each in self.entrants if each.status in statuses]

    def in_charge(self) -> Player | None:
        """Who opened it or was handed it. Once they have gone, whoever entered first."""
        able = self.players("in", "out")
        return next((each for each in able if each.id == self.organiser), able[0] if able else None)

    def with_names(self, names: Mapping[int, str]) -> "TournamentState":
        entrants = tuple(replace(e, player=e.player.as_in(names)) for e in self.entrants)
        named = replace(
            self, entrants=entrants, removed=tuple(p.as_in(names) for p in self.removed)
        )
        return self if named == self else named

    def standings(self) -> dict[int, Placing]:
        """Placings by player, best first. A game counts once all of its tables have a result."""
        points, wins, totals, games = (Counter[int]() for _ in range(4))
        for drawn in (drawn for draw in self.draws[: self.played] for drawn in draw):
            for player, gain, won, total in drawn.gains():
                points[player] += gain
                wins[player] += won
                totals[player] += total
                games[player] += 1
        live = self.phase != "over"
        placings = {
            (n := each.player.id): Placing(
                each.player.name,
                points[n],
                wins[n],
                totals[n],
                live and each.status != "in",
                each.why if live or each.why == "removed" else None,
                self.played - games[n],
                program=each.player.program,
            )
            for each in self.entrants
        }
        order = sorted(placings, key=lambda n: (-points[n], -wins[n], -totals[n]))
        return {player: placings[player] for player in order}

    def listing(self, date: float) -> TournamentListing:
        leaders = tuple(each.name for each in self.standings().values())[:3]
        progress = self.games, self.played, len(self.entrants)
        return TournamentListing(
            self.code,
            self.phase,
            self.variant,
            *progress,
            leaders,
            int(date),
            self.last_game,
            self.name,
        )
