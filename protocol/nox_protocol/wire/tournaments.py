"""What a server tells about tournaments."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from nox_protocol.game.move import MAX_SEATS
from nox_protocol.game.record import Date
from nox_protocol.game.scoring import VariantName
from nox_protocol.wire.limits import ENTRANTS
from nox_protocol.wire.message import Count, Event, Phase, SeatCount, Seconds, TableId

GameCount = Annotated[int, Meta(ge=1, le=9)]
WINNERS_POINTS = 24
"""For beating everybody at a table."""


class Placing(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    points: Count
    wins: Count
    total: Count
    """The sum of their totals in the games."""
    out: bool
    """They will not be seated for the next game."""
    why: str | None = None
    """Why they are out: "left" a game, were "away" from one, "withdrew", or were "removed"."""
    missed: Count = 0
    """The games that they did not play, or left mostly to a bot."""
    offline: bool = False
    """Told only between games."""
    program: bool = False


Placings = Annotated[tuple[Placing, ...], Meta(max_length=ENTRANTS)]


class Tournament(Event, frozen=True, tag="tournament"):
    tournament: TableId
    phase: Phase
    games: GameCount
    played: Count
    standings: Placings
    variant: VariantName = "standard"
    organiser: str | None = None
    tables: tuple[TableId, ...] = ()
    """Those that are still playing."""
    next_in: Seconds | None = None
    """Until the next game, or until it goes on without the missing, when this was sent."""
    last_game: bool = False
    """Its last game has begun, so it takes no new entrant."""
    busy: Count = 0
    """How many of those who are in are playing another game. Counted only between games."""
    name: str = ""
    target: Count | None = None
    seats: SeatCount = MAX_SEATS
    """At the largest table."""
    timer: Count = 0
    deputy_for: str | None = None
    """The real organiser, while they have been away for long and `organiser` stands in."""
    paused: bool = False
    """No further game begins by itself."""
    missing: Count = 0
    """How many entrants it is waiting for, after a restart or after everybody was gone."""
    bye: str | None = None
    """Who is left over in this game of duels."""
    removed: tuple[str, ...] = ()
    """The latest of those whom the organiser has removed."""
    ended_by: str | None = None
    """If it was cut short: "organiser", "operator", "too_few" or "abandoned"."""


class TournamentNews(Event, frozen=True, tag="tournament_news", omit_defaults=True):
    """The commonest changes to a `Tournament`, whose standings are too long to repeat for each."""

    tournament: TableId
    placings: Placings = ()
    """Each replaces the one of its name, or else goes to the end."""
    opened: tuple[TableId, ...] = ()
    finished: tuple[TableId, ...] = ()
    next_in: Seconds | None = None
    phase: Phase = "playing"
    last_game: bool = False

    @staticmethod
    def between(before: Tournament, after: Tournament) -> "TournamentNews | None":
        """None if more has changed than this can tell."""
        known = () if before.standings is after.standings else set(before.standings)
        news = TournamentNews(
            after.tournament,
            tuple(each for each in after.standings if each not in known) if known else (),
            tuple(code for code in after.tables if code not in before.tables),
            tuple(code for code in before.tables if code not in after.tables),
            after.next_in,
            after.phase,
            after.last_game,
        )
        return news if news.applied_to(before) == after else None

    def applied_to(self, before: Tournament) -> Tournament:
        standings = before.standings
        if self.placings:
            by_name = {each.name: each for each in (*standings, *self.placings)}
            standings = tuple(by_name.values())[:ENTRANTS]
        tables = tuple(code for code in (*before.tables, *self.opened) if code not in self.finished)
        now = replace(before, next_in=self.next_in, phase=self.phase, last_game=self.last_game)
        return replace(now, standings=standings, tables=tables[:ENTRANTS])


class TournamentListing(Struct, frozen=True, gc=False):
    tournament: TableId
    phase: Phase
    variant: VariantName
    games: GameCount
    played: Count
    entrants: Count
    leaders: Annotated[tuple[str, ...], Meta(max_length=3)]
    date: Date = 0
    last_game: bool = False
    name: str = ""


def table_sizes(people: int, largest: int) -> list[int]:
    """Largest first, and as few and as even as can be. Only duels can leave somebody alone."""
    tables = -(-people // largest)
    return [(people + number) // tables for number in reversed(range(tables))]
