from itertools import islice
from random import Random
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from nox_protocol.game.move import Move
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_server.arena.games import Match, play, result_of
from nox_server.bots.learned.review import review
from nox_server.bots.learned.search import board_of, evaluate_moves
from nox_server.bots.levels import BOTS
from tests.support.positions import game_with, new_game, random_game
from tests.support.records import random_record


def wins(levels, variant, games):
    match, bots = Match(levels, games, variant), [BOTS[level] for level in levels]
    return sum(0 in result_of(match, bots, number).winners for number in range(games))


def test_every_variant_has_rules():
    assert set(get_args(VariantName)) == VARIANTS.keys()


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=8)
@given(seats=st.integers(2, 6), seed=st.integers(0, 2**32))
def test_the_array_rules_equal_the_real_ones(seats, variant, seed):
    for game, _ in random_game(new_game(seats, variant, seed), Random(seed)):
        if game.winners or game.turn % 5:
            continue
        position = game.seen_from(game.round.active)
        moves, after, _ = evaluate_moves(position)
        _, *columns = board_of(position).moves(np.array([sorted(set(position.hand))]))
        generated = {
            (c, (s + position.you) % seats, o or None) for c, s, o in zip(*columns, strict=True)
        }
        assert generated == {(move.card, move.seat, move.onto) for move in moves}
        for row, move in enumerate(moves):
            outcome = position.outcome(move)
            assert (
                after.tops[row] == board_of(replace(position, kitties=outcome.kitties)).tops
            ).all()
            assert after.ended()[row] == (outcome.points is not None)
            if outcome.points is not None:
                assert np.roll(after.points()[row], position.you).tolist() == list(outcome.points)


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize("others", [1, 3, 5])
def test_strong_bots_play_for_the_game_and_not_the_round(level, others):
    def choices(totals):
        kitties = [(15, 14, 13, 12, 11), (1, 2, 3), *[()] * (others - 1)]
        game = game_with(*kitties, hand=(10, 4, 5), totals=(*totals, *[0] * (others - 1)))
        position = game.seen_from(0)
        return [position.outcome(BOTS[level](position, Random(seed))) for seed in range(10)]

    # Ending the round would gain 75 to 6, and hand the game to seat 1.
    assert not any(outcome.winners for outcome in choices((60, 149)))
    assert all(outcome.winners == (0,) for outcome in choices((80, 140)))


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize("held", [1, 2, 3])
def test_strong_bots_move_when_the_deck_is_empty(level, held):
    game = new_game(2)
    while sum(map(len, game.round.hands)) + len(game.round.deck) > 2 * held - 1:
        game = game.play(game.seen_from(game.round.active).legal_moves()[0])
    position = game.seen_from(game.round.active)
    assert BOTS[level](position, Random(0)) in position.legal_moves()


@pytest.mark.parametrize(
    ("better", "worse"), [("medium", "easy"), ("hard", "medium"), ("expert", "medium")]
)
def test_a_level_beats_those_below(better, worse):
    assert wins([better, worse], "standard", 30) > 16


def test_a_review_charts_every_move_and_finds_the_costliest():
    record = random_record(seats=3)
    states, result = list(record.states()), review(record, 1)
    assert len(result.chances) == len(record.moves)
    assert all(abs(sum(row) - 1000) <= 3 for row in result.chances)
    assert result.chances[-1][states[-1].winners[0]] == 1000 // len(states[-1].winners)
    costs = [each.better_chance - each.chance for each in result.mistakes]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)
    for mistake in result.mistakes:
        position = states[mistake.turn].seen_from(1)
        assert position.active == 1
        assert (
            mistake.better
            == BOTS["expert"](position, Random(0))
            != Move(*record.moves[mistake.turn])
        )


async def test_strong_bots_and_hints_at_a_real_table(host):
    (ann,) = await host.table("Ann", bots=["hard", "expert"], target=30)
    view = await ann.my_turn()
    hint = await ann.ask("hint", "hint", turn=view["turn"])
    assert (await ann.ask("play", "view", turn=hint["turn"], **hint["move"]))["turn"] == view[
        "turn"
    ] + 1
    assert (await ann.finish())["winners"]


@pytest.mark.parametrize(("names", "options"), [(["Ann", "Bob"], {}), (["Ann"], {"hints": False})])
async def test_hints_are_off_between_people_or_when_switched_off(host, names, options):
    people = await host.table(*names, bots=["easy"] * (2 - len(names)), **options)
    mover = people[(await people[0].view_where(lambda view: view["active"] < len(names)))["active"]]
    mover.send("hint", turn=mover.view["turn"])
    while (answer := await mover.receive())["type"] == "view":
        pass
    assert answer.get("code") == "not_allowed"


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_strong_bots_win_at_every_kind_of_table_and_finish_among_themselves(seats, variant):
    names = ["hard", *["easy"] * (seats - 1)]
    assert wins(names, variant, 4) >= 2
    *_, last = islice(play([BOTS["hard"]] * seats, variant, "0", Random(0)), 2000)
    assert last.winners
