from nox_protocol.game.move import Move
from nox_server.bots.learned.advice import advise
from tests.support.positions import game_with


def test_the_alternative_is_another_idea_and_no_better():
    hint = advise(game_with((15, 14), (11, 12), hand=(1, 7, 13)).seen_from(0), 3)
    assert (hint.turn, hint.other in (None, hint.move)) == (3, False)
    first, second, third = hint.moves
    assert (first.move, second.move, second.chance) == (hint.move, hint.other, hint.other_chance)
    assert hint.chance == first.chance >= second.chance >= third.chance
    assert third.move not in (hint.move, hint.other)


def test_a_second_way_to_win_is_no_alternative():
    game = game_with((1, 2, 3, 4, 5), (), hand=(6, 7, 8), totals=(140, 0))
    hint = advise(game.seen_from(0), 0)
    assert (game.play(hint.move).winners, hint.chance) == ((0,), 1000)
    assert not game.play(hint.other).winners


def test_the_same_move_against_a_rival_in_the_same_state_is_none_either():
    hint = advise(game_with((1, 2, 3), (15, 14, 13), (15, 14, 13), hand=(1,)).seen_from(0), 0)
    assert {hint.move, hint.other} != {Move(1, 1, 15), Move(1, 2, 15)}
