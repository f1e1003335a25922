from itertools import islice

from msgspec.structs import replace

from nox_client.language import ENGLISH, CardName, Who, _
from nox_client.replay.views import local_view
from nox_client.wording import narration
from nox_client.wording.coach import explain
from nox_protocol.game.move import Played
from nox_protocol.game.record import Participant
from tests.support.brackets import BRACKETS, bare_english
from tests.support.positions import new_game, pairs_of_moves
from tests.support.views import NAMES, view_of

VIEW = view_of(new_game(3))


def test_a_stand_ins_move_is_not_told_as_the_readers_own():
    played = Played(0, 13, 0, None, False, 0, 0)
    assert ENGLISH.plain(narration.tell_move(VIEW, played)) == "You added orange 13"
    told = narration.tell_move(VIEW, played, stand_in=True)
    assert ENGLISH.plain(told) == "A bot added orange 13 for you"


def test_a_move_names_its_cards_and_everybody_but_the_reader():
    played = Played(1, 2, 2, 12, False, 0, 0)
    east, south, cards = Who("East", 1), Who("South", 2), [CardName(2), CardName(12)]
    for you, people in {None: [east, south], 1: [Who("You", 1), south], 2: [east]}.items():
        parts = list(ENGLISH.parts(narration.tell_move(replace(VIEW, you=you), played)))
        assert [part for part in parts if isinstance(part, Who)] == people
        assert [part for part in parts if isinstance(part, CardName)] == cards


def test_bare_english_is_what_no_message_holds():
    said = BRACKETS.plain(("Ann", " says ", _("{who} left", who=_("you")), " Anna"))
    assert bare_english(said, ["Ann"]) == ["says", "Anna"]


def test_a_game_is_told_with_no_bare_english():
    for game, best, other in islice(pairs_of_moves(1), 300):
        players = [Participant(name) for name in NAMES[: game.setup.seats]]
        view = local_view(game, players, game.round.active)
        told = (
            explain(view, best, other, 40),
            narration.tell_move(view, game.play(best).last),
            narration.foretell_move(view, best, view.position().outcome(best)),
        )
        assert bare_english(BRACKETS.plain(told), NAMES) == []
