from random import Random

import pytest

from nox_client.profile.results import Result, Results
from nox_protocol.game.strength import nearest_level
from nox_server.arena.games import play
from nox_server.bots.levels import STRENGTHS


def result(strengths, won):
    level = nearest_level(max(strengths))
    return Result("", 0, "standard", level, len(strengths) + 1, won, strengths=strengths)


def follow_suggestions(skill, seats, games):
    """A player who begins against easy bots, and then always takes the suggestion."""
    played = ()
    for number in range(games):
        rivals = (Results(played).suggestion() or 1,) * (seats - 1)
        bots = [STRENGTHS[each] for each in (skill, *rivals)]
        *_, end = play(bots, "standard", f"{skill} {number}", Random(number))
        played += (result(rivals, 0 in end.winners),)
    return played


@pytest.mark.parametrize(("skill", "seats"), [(2, 2), (4, 2), (3, 4)])
def test_whoever_follows_the_suggestion_wins_about_their_fair_share(skill, seats):
    settled = follow_suggestions(skill, seats, 160)[10:]
    assert sum(game.won for game in settled) / 150 == pytest.approx(1 / seats, abs=0.08)
    assert sum(game.opponents[0] for game in settled) / 150 == pytest.approx(skill, abs=0.6)


def test_results_from_before_strengths_count_by_their_level():
    old = [Result("", 0, "standard", "easy", 2, True), Result("", 0, "harsh", "medium", 2, False)]
    results = Results(tuple(old * 5))
    assert [(t.strength, t.games, t.wins) for t in results.tallies() if t.games] == [
        (1, 5, 5),
        (6, 5, 0),
    ]
    assert (results.suggestion(), Results().suggestion()) == (3, None)
