"""What a server tells about finished games: the history, reviews and the ladder."""

from typing import Annotated

from msgspec import Meta, Struct

from nox_protocol.game.move import MAX_SEATS, Move, SeatNumber
from nox_protocol.game.puzzle import Solution
from nox_protocol.game.record import Date, Record
from nox_protocol.game.scoring import Points, VariantName
from nox_protocol.wire.limits import MOST_AS_GOOD
from nox_protocol.wire.message import Chance, Count, Event
from nox_protocol.wire.tournaments import Tournament, TournamentListing

Rating = Annotated[int, Meta(ge=-100_000, le=100_000)]
FIRST_RATING = 1500


class Summary(Struct, frozen=True):
    game: Count
    date: Date
    variant: VariantName
    players: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    totals: Points
    rated: bool = False
    private: bool = False
    earlier: tuple[tuple[str, ...], ...] = ()
    """By seat, those who had it before its player."""
    won: tuple[bool, ...] = ()
    """By seat, whether it counts as a win."""


class History(Event, frozen=True, tag="history"):
    games: tuple[Summary, ...]
    """Newest first."""
    next: Count | None = None
    tournaments: tuple[TournamentListing, ...] = ()
    """The latest, on the first page."""


class PastTournaments(Event, frozen=True, tag="past_tournaments"):
    tournaments: tuple[TournamentListing, ...]
    """Newest first."""
    next: Count | None = None


class PastTournament(Event, frozen=True, tag="past_tournament"):
    tournament: Tournament


class GameRecord(Event, frozen=True, tag="record"):
    game: Count
    record: Record


class Candidate(Struct, frozen=True, gc=False):
    move: Move
    chance: Chance
    """Of winning after it."""


Candidates = Annotated[tuple[Candidate, ...], Meta(max_length=MOST_AS_GOOD)]
"""Best first."""


class Fortune(Struct, frozen=True, gc=False):
    """What a seat's result came from, in thousandths of a win."""

    cards: int
    own: int
    """What its own moves cost, so never above 0."""
    others: int
    error: Annotated[float, Meta(ge=0, le=1e4)]
    """For each of its moves, as if the game had been even. It measures the player alone."""


Fortunes = Annotated[tuple[Fortune, ...], Meta(max_length=MAX_SEATS)]
"""By seat. Empty for a game that is too long."""


class Luck(Event, frozen=True, tag="luck"):
    seats: Fortunes


class Mistake(Struct, frozen=True):
    turn: Count
    """How many moves had been made before it."""
    better: Move
    chance: Chance
    """Of winning after the move that was made."""
    better_chance: Chance
    as_good: Annotated[tuple[Move, ...], Meta(max_length=MOST_AS_GOOD)] | None = None
    """Other moves that are about equal to `better`."""
    puzzle: Solution | None = None
    """If a deep search confirms that one move was clearly the best."""
    moves: Candidates = ()
    """All that were possible."""


class Review(Event, frozen=True, tag="review"):
    commitment: str
    """That of the reviewed record."""
    seat: SeatNumber
    chances: tuple[tuple[Chance, ...], ...]
    """Each seat's chance of winning after each move."""
    mistakes: Annotated[tuple[Mistake, ...], Meta(max_length=3)]
    stride: Annotated[int, Meta(ge=1, le=1000)] = 1
    """If the chances would not fit in a frame, they are those of every `stride`-th move."""
    loss: Annotated[float, Meta(ge=0, le=1000)] | None = None
    """The chance that the seat's moves cost on average, in thousandths."""
    luck: Fortunes = ()


class Standing(Struct, frozen=True):
    name: str
    rating: Rating | None = None
    """Nil before the first rated game."""
    rated_games: Count = 0
    """The public ones, as in all these totals."""
    provisional: bool = False
    bot: bool = False
    wins: Count = 0
    fair_share: Annotated[float, Meta(ge=0, le=1e12)] = 0
    """The wins that luck alone would give: a quarter for each game at a table of four."""
    points: Count = 0
    """From tournaments."""


class Ladder(Event, frozen=True, tag="ladder"):
    standings: tuple[Standing, ...]


class Opponent(Struct, frozen=True):
    name: str
    games: Count
    ahead: Count
    """How often the page's person finished ahead of them."""
    behind: Count


class PlayerPage(Event, frozen=True, tag="player"):
    standing: Standing
    games: Count
    wins: Count
    best_kitty: Count
    ratings: tuple[Rating, ...]
    """After each of the latest rated games, oldest first."""
    opponents: tuple[Opponent, ...] = ()
    others: tuple[str, ...] = ()
    """The other names that have the part that was asked for."""
    rated_game: Count | None = None
    """On the reader's own page, the game that gave the last of `ratings`."""
