from itertools import islice

import pytest

from nox_client.language import ENGLISH
from nox_client.replay.views import local_view
from nox_client.sheets.situation import Advice
from nox_client.tui.drawing.palette import DARK
from nox_client.tui.widgets.prompt import rows_of
from nox_client.wording.coach import explain, explain_hint
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant
from nox_protocol.wire.events import Hint
from tests.client.wording.test_claims import pairs
from tests.support.positions import game_with
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(2, 7, 13))
FOUR = game_with((15, 14, 3), (11, 12, 13, 7), hand=(1, 9, 13))


@pytest.mark.parametrize(
    ("game", "best", "other", "gap", "told"),
    [
        (
            GAME,
            Move(2, 1, 12),
            Move(13, 1),
            40,
            "East has five stacks and leads by 47. Covering their green 12 with green 2 costs "
            "them 10",
        ),
        (GAME, Move(7, 1, 12), Move(2, 1, 12), 40, "blocks the sixth stack by a merge"),
        (GAME, Move(13, 0), None, None, "Adding orange 13 completes your colours for 42."),
        (GAME, Move(13, 0), Move(2, 1), 90, "would cut the round short at 0 to East's 49."),
        (FOUR, Move(13, 0), Move(1, 1), 30, "giving East blue 1 would offer East the sixth stack."),
        (FOUR, Move(13, 0), Move(9, 0), 5, "adding blue 9 would gain you only 9."),
        (FOUR, Move(13, 0), Move(9, 0), 4, "adding blue 9 is about as good."),
        (
            game_with((1, 2, 3, 4, 5), (), hand=(6, 1)),
            Move(6, 0),
            Move(1, 0),
            50,
            "ends the round with you ahead, 21 to 0",
        ),
        (
            game_with((1, 2, 3, 4, 5), (), hand=(6, 7), totals=(140, 0)),
            Move(6, 0),
            Move(7, 0),
            None,
            "Adding orange 6 wins the game, and so would adding green 7.",
        ),
    ],
)
def test_the_coach_gives_the_facts(game, best, other, gap, told):
    said = ENGLISH.plain(explain(view_of(game), best, other, gap))
    assert told in said


def test_an_alternative_that_is_not_legal_is_left_out():
    hint = Hint(0, Move(13, 0), 600, Move(1, 5), 500)
    assert ENGLISH.plain(explain_hint(view_of(GAME), hint)) == (
        "Hint: Adding orange 13 completes your colours for 42. Your chance: 60%."
    )


def test_a_hint_takes_two_rows_at_80_columns_as_a_rule_and_little_more_at_46():
    heights = {80: [], 46: []}
    for game, best, other in islice(pairs(1), 600):
        players = [Participant(f"Medium bot {n}") for n in range(game.setup.seats)]
        view = local_view(game, players, game.round.active)
        advice = Advice(explain_hint(view, Hint(0, best, 500, other, 450)))
        for width, rows in heights.items():
            rows.append(len(rows_of(advice, width, 2, DARK)))
    assert sum(rows > 2 for rows in heights[80]) <= len(heights[80]) / 100
    assert max(heights[46]) <= 4
