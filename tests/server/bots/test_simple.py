from collections import Counter
from random import Random

import pytest

from nox_protocol.game.move import Move
from nox_protocol.game.scoring import VARIANTS
from nox_server.arena.games import Match, result_of
from nox_server.bots.levels import STRENGTHS
from nox_server.bots.simple import easy, medium
from tests.support.positions import game_with, new_game, random_game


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


def test_a_careless_learner_overlooks_a_merge_that_wastes_its_card():
    game = game_with((15, 4, 14, 13), (), hand=(15, 12))
    assert Move(15, 0) in choices(STRENGTHS[2], game)
    assert set(choices(medium, game)) == {Move(12, 0)}


def test_a_careless_learner_never_raises_a_rival_with_a_high_card():
    for game, _ in random_game(new_game(4), Random(0)):
        position = game.seen_from(game.round.active)
        if not game.winners:
            move = STRENGTHS[2](position, Random(game.turn))
            assert move.seat == position.you or move.card <= (move.onto or 8)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("strength", range(2, 7))
def test_each_strength_up_to_medium_is_a_clear_step(strength, variant):
    match, bots = Match(("", ""), 400, variant), [STRENGTHS[strength], STRENGTHS[strength - 1]]
    winners = [result_of(match, bots, number).winners for number in range(400)]
    assert 0.65 <= sum((0 in each) / len(each) for each in winners) / 400 <= 0.85
