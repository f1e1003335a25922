import re
from random import Random

import pytest

from nox_client.plain.console import words
from nox_client.wording.hints import reason_for
from nox_protocol.game.cards import COLOUR_OF
from nox_protocol.game.move import Move
from tests.support.positions import game_with, new_game, random_game
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))


def holds(claim, position, move):
    """Whether one clause of a reason is true of the move. An unknown clause is an error."""
    outcome, you = position.outcome(move), position.you
    old, new = position.kitties[move.seat], outcome.kitties[move.seat]
    gain, grown, own = (
        sum(new.tops) - sum(old.tops),
        len(new.tops) - len(old.tops),
        move.seat == you,
    )
    points = outcome.points or (0, 0, 0, 0)
    score = (points[you], max(each for seat, each in enumerate(points) if seat != you))
    figures = tuple(map(int, re.findall(r"\d+", claim)))
    truths = {
        "ends the game,|you (win|share)|.* share the win": you in outcome.winners,
        "ends the round while you are ahead": figures == score and score[0] > score[1],
        "ends the round at": outcome.points and figures == score and score[0] <= score[1],
        "completes your colours": own and old.missing and figures == (new.worth,),
        f"gives you the {COLOUR_OF[move.card]}": own and COLOUR_OF[move.card] in old.missing,
        "adds": own and figures == (gain,),
        "keeps the others from ending": own and (len(old.tops), grown) == (5, -1),
        "leaves you one stack": own and len(new.tops) == 5,
        "keeps the round going|gives away less": outcome.points is None,
        "takes": not own and figures == (-gain,),
        "merges two stacks": outcome.merged and grown == -1,
        "fills": not own and grown == 1 and any(claim.endswith(each) for each in new.missing),
        "brings the end": grown == 1,
        "gets rid of a low card": move.card <= 7,
        "saves your": figures == (max(position.hand),) != (move.card,),
    }
    (truth,) = (truth for start, truth in truths.items() if re.match(start, claim))
    return truth


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (GAME, Move(13, 0), "it completes your colours, for a worth of 42"),
        (GAME, Move(1, 1, 11), "it takes 10 off East's kitty and saves your orange 13"),
        (
            GAME,
            Move(7, 1, 12),
            "it takes 12 off East's kitty and merges two stacks, "
            "which puts off the end of the round",
        ),
        (
            game_with((1, 2, 3, 4, 5), (), hand=(6,)),
            Move(6, 0),
            "it ends the round while you are ahead, 21 to 0",
        ),
        (
            game_with((1, 2, 3, 4, 5), (), hand=(6,), totals=(140, 0)),
            Move(6, 0),
            "it ends the game, and you win",
        ),
    ],
)
def test_a_hint_gives_the_facts(game, move, reason):
    assert words(reason_for(view_of(game), move)) == reason


def test_all_that_a_reason_claims_is_true():
    for game, _ in random_game(new_game(4), Random(0)):
        view = view_of(game, game.round.active)
        for move in [] if game.winners else view.position().legal_moves():
            claims = words(reason_for(view, move)).removeprefix("it ").split(" and ")
            assert all(holds(claim, view.position(), move) for claim in claims), claims
