import pytest

from nox_server.state.rating import Skill, after_game


@pytest.mark.parametrize("totals", [(150, 150), (150, 150, 150)])
def test_equals_who_tie_stay_where_they_were(totals):
    for skill in after_game([Skill()] * len(totals), totals):
        assert skill.mu == pytest.approx(Skill().mu)


def test_a_tie_lifts_the_weaker_player_and_lowers_the_stronger():
    weak, strong = after_game([Skill(20), Skill(30)], (150, 150))
    assert 20 < weak.mu < strong.mu < 30


def test_equals_who_share_a_place_gain_the_same():
    first, last, second = after_game([Skill()] * 3, (150, 20, 150))
    assert first == pytest.approx(second)
    assert first.mu > Skill().mu > last.mu
