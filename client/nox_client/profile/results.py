"""The person's games against bots, for seeing how they improve."""

from math import exp, log
from statistics import fmean
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from nox_client.language import _
from nox_client.profile import files
from nox_client.profile.profile import Profile
from nox_protocol.game.scoring import VariantName
from nox_protocol.game.strength import LOG_ODDS, Level, Strength, strength_of
from nox_protocol.wire.message import SeatCount

_RECENT_GAMES = 12
# In log odds, how far a person is likely to be from the bots that they have been choosing.
_SPREAD = 1.5


class Result(Struct, frozen=True):
    commitment: str
    """It tells games apart."""
    date: int
    variant: VariantName
    level: Level
    """The nearest to the strongest opponent."""
    seats: SeatCount
    won: bool
    loss: Annotated[float, Meta(ge=0, le=1000)] | None = None
    error: Annotated[float, Meta(ge=0, le=1e4)] | None = None
    """Both as in a review. Games from before there was an `error` have only a `loss`."""
    strengths: tuple[Strength, ...] = ()
    """Of the opponents. Releases that had only levels did not keep them."""

    @property
    def opponents(self) -> tuple[Strength, ...]:
        return self.strengths or (strength_of(self.level),) * (self.seats - 1)

    def likelihood(self, strength: Strength) -> float:
        """That it would have gone so for a player of this strength."""
        chance = 1 / (1 + sum(exp(LOG_ODDS[n] - LOG_ODDS[strength]) for n in self.opponents))
        return chance if self.won else 1 - chance


class Tally(NamedTuple):
    strength: Strength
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
        groups = {n: [g for g in self.games if max(g.opponents) == n] for n in LOG_ODDS}
        return [
            Tally(n, len(games), sum(g.won for g in games), sum(1 / g.seats for g in games))
            for n, games in groups.items()
        ]

    def suggestion(self) -> Strength | None:
        """The strength that best explains the recent games, and so gives a fair share of wins."""
        if not (recent := self.games[-_RECENT_GAMES:]):
            return None
        usual = fmean(LOG_ODDS[n] for game in recent for n in game.opponents)

        def fit(strength: Strength) -> float:
            surprise = ((LOG_ODDS[strength] - usual) / _SPREAD) ** 2 / 2
            return sum(log(game.likelihood(strength)) for game in recent) - surprise

        return max(LOG_ODDS, key=fit)


def keep(profile: Profile, result: Result) -> None:
    def with_result(results: Results) -> Results:
        others = (game for game in results.games if game.commitment != result.commitment)
        return Results((*others, result))

    profile.change(Results, with_result)
