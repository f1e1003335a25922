import pytest
from msgspec.structs import replace

from nox_client.language import ENGLISH, CardName, Figure, Who
from nox_client.wording.awards import awards, credit, luck_and_skill
from nox_client.wording.narration import tell_result
from nox_protocol.game.move import Played
from nox_protocol.wire.archive import Fortune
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


@pytest.mark.parametrize(("tournament", "result"), [("BCDFG", "South wins"), (None, "No winner")])
def test_a_seat_that_a_bot_played_neither_wins_nor_plays_best(tournament, result):
    you, east, south = VIEW.seats
    seats = you, replace(east, score=78, credited=()), replace(south, score=69)
    view = replace(VIEW, seats=seats, winners=(1,), tournament=tournament)
    (_, why), luck = *credit(view), [Fortune(0, 0, 0, error) for error in (9, 1, 5)]
    assert ENGLISH.plain(tell_result(view)) == result
    assert EAST in ENGLISH.parts(why)
    assert ENGLISH.plain(next(luck_and_skill(view, luck))[1]).startswith("South played best")
