"""Ratings, by the Plackett-Luce model of the openskill library."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from nox_protocol.game.strength import LOG_ODDS, Strength
from nox_protocol.wire.archive import FIRST_RATING

PROVISIONAL_GAMES = 10


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def rating(self) -> int:
        """The skill as a displayed rating, on which a newcomer equals the medium bot."""
        return round(FIRST_RATING + 30 * (self.mu - Skill().mu))


# Bots do not learn, so they anchor the ladder. To the model, 5.9 in mu is 1 in log odds.
YARDSTICKS = {n: Skill(round(Skill().mu + 5.9 * odds, 1), 0.5) for n, odds in LOG_ODDS.items()}


def yardstick(strengths: Sequence[Strength]) -> Skill:
    """Of a bot that made one move at each of these."""
    mu = fsum(YARDSTICKS[each].mu for each in strengths) / len(strengths)
    return YARDSTICKS[strengths[0]]._replace(mu=mu)


def after_game(skills: Sequence[Skill], totals: Sequence[float]) -> list[Skill]:
    # Imported here, because a server starts long before its first game ends.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    places = [float(sum(other > total for other in totals)) for total in totals]
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=places)
    return [Skill(team[0].mu, team[0].sigma) for team in rated]
