import numpy as np

from nox_protocol.game.move import Move
from nox_protocol.game.puzzle import effect_of
from nox_server.bots.learned import puzzles
from nox_server.bots.learned.puzzles import solve
from nox_server.bots.learned.review import review
from tests.support.positions import game_with, new_game
from tests.support.records import random_record

# Either the 9 or the 10 wins the game, which the other player may do next.
RACE = game_with((15, 14, 13, 1, 2), (15, 14, 8, 7, 4), hand=(9, 10, 1), totals=(120, 120))


def test_two_ways_to_win_are_one_answer_with_a_gap_to_the_rest():
    position = RACE.seen_from(0)
    solution = solve(position)
    assert position.outcome(solution.best).winners == (0,)
    assert position.outcome(solution.runner_up).winners != (0,)
    assert solution.gap >= 50
    assert solve(position) == solution


def test_an_opening_is_no_puzzle():
    game = new_game(4)
    assert solve(game.seen_from(game.round.active)) is None


def test_a_position_with_one_answer_only_is_no_puzzle():
    game = game_with((15, 14, 13), (), hand=(1,), others=(), deck=(), totals=(149, 0))
    assert solve(game.seen_from(0)) is None


def test_the_deep_search_must_agree_and_see_a_gap(monkeypatch):
    position = RACE.seen_from(0)
    solution = solve(position)
    for best, runner_up in ((0.4, 0.6), (0.51, 0.5)):
        deep = {solution.best: np.array([best]), solution.runner_up: np.array([runner_up])}
        monkeypatch.setattr(puzzles, "sample", lambda *_, deep=deep: deep)
        assert solve(position) is None


def test_a_review_marks_the_puzzles_that_were_missed():
    records = (random_record(2, seed) for seed in range(10))
    record, mistake = next((r, m) for r in records for m in review(r, 0).mistakes if m.puzzle)
    position = list(record.states())[mistake.turn].seen_from(0)
    assert mistake.puzzle == solve(position)
    made = Move(*record.moves[mistake.turn])
    assert effect_of(position, made) != effect_of(position, mistake.puzzle.best)
