"""The person's games against bots, for seeing how they improve."""

from typing import Annotated, NamedTuple, Self, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from nox_client.language import (
    Words,
    _,
)
from nox_client.profile import files
from nox_client.profile.profile import Profile
from nox_protocol.game.scoring import VariantName
from nox_protocol.wire.message import Level, SeatCount


class Result(Struct, frozen=True):
    commitment: str
    """It tells games apart."""
    date: int
    variant: VariantName
    level: Level
    """Of the strongest opponent."""
    seats: SeatCount
    won: bool
    loss: Annotated[float, Meta(ge=0, le=1000)] | None = None
    error: Annotated[float, Meta(ge=0, le=1e4)] | None = None
    """Both as in a review. Games from before there was an `error` have only a `loss`."""


class Tally(NamedTuple):
    level: Level
    games: int
    wins: int
    even: float
    """The wins of a player who is as good as their opponents."""


class Results(files.Personal, frozen=True):
    FOLDER = "results"
    TITLE = _("Your results")
    TOPIC = "results"

    games: tuple[Result, ...] = ()
    """Oldest first."""

    @staticmethod
    def of(profile: Profile) -> "Results":
        return profile.own(Results)

    def merged(self, other: Self) -> Self:
        games = {game.commitment: game for game in (*other.games, *self.games)}
        return replace(self, games=tuple(sorted(games.values(), key=lambda game: game.date)))

    def shorter(self) -> Self:
        return replace(self, games=self.games[1:])

    @property
    def errors(self) -> list[tuple[int, float]]:
        """By date. Losses are on nearly the same scale, so they fill in for the oldest games."""
        measures = ((g.date, g.loss if g.error is None else g.error) for g in self.games)
        return [(date, value) for date, value in measures if value is not None]

    def tallies(self) -> list[Tally]:
        by_level = {level: [g for g in self.games if g.level == level] for level in get_args(Level)}
        return [
            Tally(level, len(games), sum(g.won for g in games), sum(1 / g.seats for g in games))
            for level, games in by_level.items()
        ]


def problem(profile: Profile) -> Words | None:
    return profile.problem_with_own(Results)


def keep(profile: Profile, result: Result) -> None:
    def with_result(results: Results) -> Results:
        others = (game for game in results.games if game.commitment != result.commitment)
        return Results((*others, result))

    profile.change(Results, with_result)
