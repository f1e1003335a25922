from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from nox_protocol.game.scoring import VARIANTS
from nox_server.bots.learned import rollouts
from nox_server.bots.learned.boards import STACKS
from nox_server.bots.learned.sampling import expert_search
from nox_server.bots.learned.search import best_of, board_of, evaluate_moves
from nox_server.bots.simple import _careful_lead
from tests.support.positions import game_with, new_game, random_game


def positions(seats, variant):
    games = (game for game, _ in random_game(new_game(seats, variant), Random(seats)))
    return [game.seen_from(game.round.active) for game in games if not game.winners][:120]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seats", [2, 5])
def test_the_rule_of_thumb_makes_one_of_the_medium_bots_moves(seats, variant):
    for position in positions(seats, variant):
        outcomes = [position.outcome(move) for move in position.legal_moves()]
        leads = [_careful_lead(outcome, position.you) for outcome in outcomes]
        best = [each for each, lead in zip(outcomes, leads, strict=True) if lead == max(leads)]
        expected = [board_of(replace(position, kitties=e.kitties)).tops[0].tolist() for e in best]
        tops, hand = board_of(position).tops.T.copy(), np.array(position.hand)[:, None]
        rollouts._move(tops, hand, 0, 0, only_best=variant == "harsh")
        assert tops[:, 0].tolist() in expected


def test_a_roll_out_deals_only_unseen_cards_and_ends_with_one_full_kitty():
    random = np.random.default_rng(0)
    for position in positions(4, "harsh")[::10]:
        board, (_, after, _) = board_of(position), evaluate_moves(position)
        orders = rollouts.deals(board, 8, random)
        assert all((np.bincount(row, minlength=16)[1:] == board.unseen[0]).all() for row in orders)
        final = rollouts.play_out(position, after, orders, random)
        assert ((STACKS[final] == 6).sum(2) == 1).all()


def test_in_a_harsh_group_the_expert_takes_a_win_and_repeats_itself():
    game = game_with((15, 14, 13, 12, 11), (1, 2, 3), (), (), (), hand=(10, 4, 5))
    position = replace(game.seen_from(0), variant="harsh", target=100, totals=(30, 90, 0, 0, 0))
    assert position.outcome(best_of(expert_search(position))).winners == (0,)
    first, again = (expert_search(positions(5, "harsh")[7]) for _ in range(2))
    assert {m: c.tolist() for m, c in first.items()} == {m: c.tolist() for m, c in again.items()}
