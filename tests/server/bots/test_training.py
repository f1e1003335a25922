from itertools import product
from random import Random

import numpy as np
import pytest

from nox_protocol.game.cards import COPIES, DECK
from nox_protocol.game.scoring import VARIANTS
from nox_server.bots.learned.boards import only_best_scores
from nox_server.bots.learned.network import Network, network_for, weights_for
from nox_server.bots.learned.search import board_of, evaluate_moves
from tests.support.positions import new_game, random_game

pytest.importorskip("numba", reason="the trainer is not installed: uv run --group train pytest")

from scripts.train import RECIPES, train
from scripts.training.judging import judge_of, weigh_moves
from scripts.training.sight import SIGHT


def sight_of(position):
    board, sight = board_of(position), np.zeros(1, SIGHT)[0]
    sight["seats"], sight["only_best"] = board.seats, only_best_scores(position.variant)
    sight["tops"][: board.seats], sight["needed"][: board.seats] = board.tops[0], board.needed[0]
    sight["hand"][: len(position.hand)] = position.hand
    sight["played"][1:] = COPIES - board.unseen[0] - board.hand[0]
    sight["turn"], sight["opener"] = len(DECK) - board.unplayed[0], board.opener[0]
    return sight


def test_every_network_has_a_recipe():
    made = {weights_for(recipe.seats[0], recipe.variant) for recipe in RECIPES.values()}
    assert made == {weights_for(*table) for table in product((2, 3), VARIANTS)}


# One test, because each process that runs the trainer spends half a minute compiling it.
@pytest.mark.timeout(600)
def test_the_trainer_judges_as_the_bots_do_and_repeats_from_its_seed(tmp_path):
    for seats, variant in product((2, 3, 6), VARIANTS):
        judge = judge_of(network_for(seats, variant), seats)
        for game, _ in random_game(new_game(seats, variant), Random(seats)):
            if not game.winners:
                position = game.seen_from(game.round.active)
                compiled = judge.chances[: weigh_moves(judge, sight_of(position))]
                expected = evaluate_moves(position)[2]
                assert np.sort(compiled, 0) == pytest.approx(np.sort(expected, 0), abs=1e-3)

    recipe = RECIPES["duel-standard"]._replace(rounds=1)
    train(recipe, 3).save(tmp_path / "weights.npz")
    stored = Network.load(tmp_path / "weights.npz").arrays
    for seed, same in (3, True), (4, False):
        pairs = zip(stored, train(recipe, seed).arrays, strict=True)
        assert all((one == other.astype(np.float16)).all() for one, other in pairs) == same
