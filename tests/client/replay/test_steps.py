from random import Random

import pytest

from nox_client.replay.steps import steps_of
from tests.support.positions import new_game, random_game
from tests.support.views import view_of


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_moves_alone_tell_what_the_views_told(seats):
    states, moves = zip(*random_game(new_game(seats, seed=seats), Random(seats)), strict=True)
    views = [view_of(game) for game in states]
    told = [(v.last, len(v.rounds) if v.ending and v.ending.turn == v.turn else 0) for v in views]
    for turn in (1, len(moves) // 2, len(moves)):
        steps = steps_of(moves[:turn], views[turn - 1])
        assert [(step.played, step.ends_round) for step in steps] == told[:turn]
