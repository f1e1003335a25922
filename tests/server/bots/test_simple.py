from collections import Counter
from random import Random

from nox_protocol.game.move import Move
from nox_server.bots.simple import easy, medium
from tests.support.positions import game_with


def choices(bot, game):
    return Counter(bot(game.seen_from(0), Random(seed)) for seed in range(200))


def test_easy_mostly_raises_its_worth_and_sometimes_slips():
    moves = choices(easy, game_with((15, 14), (1,), hand=(3, 9, 2)))
    assert 140 < moves[Move(3, 0)] < 195


def test_medium_counts_top_cards_whatever_their_colour():
    assert set(choices(medium, game_with((15, 14), (1,), hand=(3, 9, 2)))) == {Move(9, 0)}


def test_medium_weighs_spoiling_by_the_mean_of_the_others():
    assert set(choices(medium, game_with((), (15,), hand=(1, 8)))) == {Move(1, 1, 15)}
    assert set(choices(medium, game_with((), (15,), (), hand=(1, 8)))) == {Move(8, 0)}


def test_medium_judges_the_end_of_a_round_by_points_at_full_weight():
    winning = game_with((1, 2, 3, 4, 5), (15, 14), hand=(6,))
    assert set(choices(medium, winning)) == {Move(6, 0)}
    colourless = game_with((1, 4, 9, 11, 15), (1, 2, 3), hand=(14,))
    assert Move(14, 0) not in choices(medium, colourless)


def test_medium_breaks_ties_at_random():
    assert set(choices(medium, game_with((), (15,), (15,), hand=(1,)))) == {
        Move(1, 1, 15),
        Move(1, 2, 15),
    }
