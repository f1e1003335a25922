from itertools import islice

import pytest

from nox_client.language import ENGLISH
from nox_client.replay.views import local_view
from nox_client.sheets.situation import Advice
from nox_client.tui.drawing.palette import DARK
from nox_client.tui.widgets.prompt import rows_of
from nox_client.wording.coach import explain, explain_hint
from nox_client.wording.reasons import Kind, reasons
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant
from nox_protocol.wire.events import Hint
from scripts.coach import check_reasons
from tests.support.coaching import holds
from tests.support.positions import game_with, pairs_of_moves
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(2, 7, 13))
FOUR = game_with((15, 14, 3), (11, 12, 13, 7), hand=(1, 9, 13))
FIVE = game_with((1, 2, 3, 4, 5), (), hand=(6, 7), totals=(140, 0))
NO_BLUE = game_with((2, 3, 5, 6), (15, 14, 13), hand=(10, 7))
NARROW = game_with((2, 3, 4, 5, 7), (1, 14, 6), hand=(8, 15, 12), totals=(50, 0))
CASES = [
    (GAME, Move(13, 0), None, None, "Adding orange 13 is the best move."),
    (GAME, Move(13, 0), Move(2, 1), 90, "would end the round at 0 to East's 49."),
    (GAME, Move(7, 1, 12), Move(2, 1, 12), 40, "or more to your 0 (92%). Covering East's"),
    (FOUR, Move(13, 0), Move(9, 0), 5, "by 13. Adding blue 9 would gain you only 9."),
    (FOUR, Move(13, 0), Move(9, 0), 4, "adding blue 9 is about as good."),
    (FOUR, Move(9, 0), Move(13, 0), 50, "but for no simple reason."),
    (FIVE, Move(6, 0), Move(7, 1), 50, "Adding orange 6 wins the game."),
    (NO_BLUE, Move(10, 0, 3), Move(10, 0), 99, "After adding orange 10, East may end the round"),
    (NARROW, Move(15, 0, 4), Move(8, 0), 50, "would end the round only 8 ahead."),
]


@pytest.mark.parametrize(("game", "best", "other", "gap", "told"), CASES)
def test_the_coach_gives_the_reason(game, best, other, gap, told):
    assert told in ENGLISH.plain(explain(view_of(game), best, other, gap))


def test_every_reason_is_a_point_on_which_the_better_move_is_ahead():
    checked = dict.fromkeys(Kind, 0)
    for game, best, other in [CASES[-1][:3], *pairs_of_moves(1)]:
        for reason in reasons(game.seen_from(game.round.active), best, other):
            # Counting every hand is slow. `scripts.coach` checks thousands.
            if checked[reason.kind] < (5 * (game is not NARROW) if reason.reply else 30):
                assert holds(reason, game, best, other), (reason, game.round, best, other)
                checked[reason.kind] += 1
    assert [kind for kind, times in checked.items() if not times] == []


def test_nine_costly_mistakes_in_ten_get_a_reason():
    kinds = check_reasons(30)
    assert kinds["no reason"] < kinds.total() / 10


def test_an_alternative_that_is_not_legal_is_left_out():
    hint = Hint(0, Move(13, 0), 600, Move(1, 5), 500)
    told = ENGLISH.plain(explain_hint(view_of(GAME), hint))
    assert told == "Hint: Adding orange 13 is the best move."


def test_a_hint_takes_two_rows_at_80_columns_as_a_rule_and_little_more_at_46():
    heights = {80: [], 46: []}
    for game, best, other in islice(pairs_of_moves(1), 300):
        players = [Participant(f"Medium bot {n}") for n in range(game.setup.seats)]
        view = local_view(game, players, game.round.active)
        advice = Advice(explain_hint(view, Hint(0, best, 500, other, 450)))
        for width, rows in heights.items():
            rows.append(len(rows_of(advice, width, 2, DARK)))
    assert sum(rows > 2 for rows in heights[80]) <= len(heights[80]) / 10
    assert max(heights[46]) <= 5
