import pytest

from nox_protocol.game.move import Move
from nox_protocol.game.puzzle import effect_of
from tests.support.positions import game_with

FIVE = (15, 14, 13, 12, 11)


@pytest.mark.parametrize(
    ("kitties", "totals", "one", "other", "same"),
    [
        ([(9,), ()], None, Move(9, 0), Move(9, 0, 9), True),
        ([(9,), (9,)], None, Move(9, 0), Move(9, 1), True),
        ([(9,), ()], None, Move(9, 0), Move(9, 1), False),
        ([(9, 3), ()], None, Move(9, 0), Move(3, 0), False),
        ([FIVE, ()], None, Move(9, 0), Move(3, 0), False),
        ([FIVE, ()], (140, 0), Move(9, 0), Move(3, 0), True),
        ([(), (1, 4, 11, 2, 7)], None, Move(9, 1), Move(5, 1), True),
    ],
)
def test_moves_with_one_effect_are_one_answer(kitties, totals, one, other, same):
    position = game_with(*kitties, hand=(9, 3, 5), totals=totals).seen_from(0)
    assert (effect_of(position, one) == effect_of(position, other)) is same
