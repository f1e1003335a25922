from msgspec.structs import replace

from nox_client.language import ENGLISH, CardName, Figure, Who
from nox_client.wording.awards import awards
from nox_protocol.game.move import Played
from tests.support.positions import new_game
from tests.support.views import view_of

VIEW = view_of(new_game(3))
EAST, SOUTH = Who("East", 1), Who("South", 2)


def cut(by, seat, card, loss):
    return Played(by, card, seat, 15, False, 50, 50 - loss)


def test_each_award_goes_to_the_one_who_earned_it():
    view = replace(VIEW, rounds=((40, 0, 10), (0, 30, 55), (10, 45, 0)))
    won = dict(awards(view, {1: cut(0, 1, 11, 4), 2: cut(1, 2, 4, 11), 3: cut(0, 0, 1, 14)}))
    facts = {
        str(title): [p for p in ENGLISH.parts(said) if not isinstance(p, str)]
        for title, said in won.items()
    }
    assert facts == {
        "Meanest move": [EAST, CardName(4), SOUTH, Figure(11)],
        "Best kitty": [SOUTH, Figure(55)],
        "Biggest comeback": [EAST, Figure(40)],
    }


def test_an_award_that_nobody_earned_is_left_out():
    view = replace(VIEW, rounds=((40, 0, 0), (40, 0, 0)))
    assert [str(title) for title, _ in awards(view, {1: cut(0, 0, 1, 14)})] == ["Best kitty"]
