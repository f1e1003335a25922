"""Ratings, by the Plackett-Luce model of the openskill library."""

from collections.abc import Sequence
from typing import NamedTuple

from nox_protocol.wire.archive import FIRST_RATING
from nox_protocol.wire.message import Level

PROVISIONAL_GAMES = 10


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def rating(self) -> int:
        """The skill as a displayed rating, on which a newcomer equals the medium bot."""
        return round(FIRST_RATING + 30 * (self.mu - Skill().mu))


# Bots do not learn, so they anchor the ladder. Each stands 5.9 × the log odds of its winning a
# duel above the medium bot, which is how the model turns a gap in mu into a chance.
YARDSTICKS: dict[Level, Skill] = {
    "easy": Skill(-9.0, 0.5),
    "medium": Skill(25.0, 0.5),
    "hard": Skill(31.9, 0.5),
    "expert": Skill(34.6, 0.5),
}


def after_game(skills: Sequence[Skill], totals: Sequence[float]) -> list[Skill]:
    # Imported here, because a server starts long before its first game ends.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    places = [float(sum(other > total for other in totals)) for total in totals]
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=places)
    return [Skill(team[0].mu, team[0].sigma) for team in rated]
