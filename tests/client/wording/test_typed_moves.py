import pytest

from nox_client.errors import ClientError
from nox_client.language import ENGLISH
from nox_client.locales import NAMES, load
from nox_client.wording.typed_moves import read_move, shortest, spell
from nox_protocol.game.move import Move
from tests.support.positions import game_with
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 14, 2), (7,), (), hand=(1, 7, 13))


VIEW = view_of(GAME, names=["Ann", "Medium bot", "Medium bot 2", "Zoë"])


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("13", Move(13, 0)),
        ("  PLAY Orange 13 ", Move(13, 0)),
        ("b1 on B15", Move(1, 0, 15)),
        ("13 new", Move(13, 0)),
        ("13 to me", Move(13, 0)),
        ("give 13 to ZOE\u0308.", Move(13, 3)),
        ("13 zo", Move(13, 3)),
        ("13 seat 2", Move(13, 1)),
        ("1 on 15", Move(1, 0, 15)),
        ("blue 1 onto blue 11", Move(1, 1, 11)),
        ("7 on my 14", Move(7, 0, 14)),
        ("7 on medium bot’s 2", Move(7, 1, 2)),
        ("7 on Medium bot 2's 7", Move(7, 2, 7)),
        ("13 to medium bot 2", Move(13, 2)),
    ],
)
def test_moves_as_people_type_them(typed, move):
    assert read_move(typed, VIEW, ENGLISH) == move


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7 on 14", "could be 7 on seat 1's 14 or 7 on seat 2's 14"),
        ("7 medium bot 2", "could be"),
        ("1 on 9", "No stack has 9"),
        ("1 to Nobody", "The players are Ann"),
        ("play", "Type a move like"),
    ],
)
def test_an_unclear_move_is_never_guessed(typed, cause):
    with pytest.raises(ClientError, match=cause):
        read_move(typed, VIEW, ENGLISH)


@pytest.mark.parametrize("typed", ["13", "1 on 15", "13 to seat 2", "7 on seat 2's 14"])
def test_the_shortest_form_names_a_seat_only_if_it_must(typed):
    assert str(shortest(read_move(typed, VIEW, ENGLISH), VIEW)) == typed


@pytest.mark.parametrize("code", NAMES)
def test_every_legal_move_can_be_typed_as_it_is_listed_and_in_english(code):
    language, moves = load(code), VIEW.position().legal_moves()
    for move in moves:
        for words in spell(move), shortest(move, VIEW):
            for typed in language.plain(words), language.plain(words).upper(), str(words):
                assert read_move(typed, VIEW, language) == move, typed
