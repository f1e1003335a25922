"""What a server tells about tournaments."""

from typing import Annotated

from msgspec import Meta, Struct

from nox_protocol.game.scoring import VariantName
from nox_protocol.wire.limits import ENTRANTS
from nox_protocol.wire.message import Count, Event, Phase, Seconds, TableId

GameCount = Annotated[int, Meta(ge=1, le=9)]


class Placing(Struct, frozen=True, gc=False):
    name: str
    points: Count
    wins: Count = 0
    total: Count = 0
    """The sum of their totals in the games."""
    out: bool = False
    """They will not be seated for the next game."""


class Tournament(Event, frozen=True, tag="tournament"):
    tournament: TableId
    phase: Phase
    games: GameCount
    played: Count
    standings: Annotated[tuple[Placing, ...], Meta(max_length=ENTRANTS)]
    variant: VariantName = "standard"
    organiser: str | None = None
    tables: tuple[TableId, ...] = ()
    """Those that are still playing."""
    next_in: Seconds | None = None
    """Until the next game, when this was sent."""
    last_game: bool = False
    """Its last game has begun, so it takes no new entrant."""
    busy: Count = 0
    """How many of those who are in are playing another game. Counted only between games."""


class TournamentListing(Struct, frozen=True, gc=False):
    tournament: TableId
    phase: Phase
    variant: VariantName
    games: GameCount
    played: Count
    entrants: Count
    leaders: Annotated[tuple[str, ...], Meta(max_length=3)]
    date: Annotated[int, Meta(ge=0, lt=2**35)] = 0
    last_game: bool = False
