from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nox_protocol.game.cards import DECK
from nox_protocol.game.game import Game
from nox_protocol.game.move import IllegalMoveError, Move, pack_move, unpack_moves
from tests.support.positions import game_with, new_game, random_game

FIVE = (1, 2, 3, 4, 5)
games = st.builds(
    new_game, st.integers(2, 6), st.sampled_from(["standard", "harsh"]), st.integers(0, 2**64)
)
seeds = st.integers(0, 2**32)


def test_a_move_draws_a_card_into_the_same_place_and_passes_the_turn():
    game = game_with((), (), (), hand=(4, 5, 6), deck=(9, 8)).play(Move(5, 2))
    assert (game.round.hands[0], game.round.deck) == ((4, 9, 6), (8,))
    assert (game.round.active, game.turn, game.round.kitties[2].tops) == (1, 1, (5,))


@pytest.mark.parametrize(
    "move", [Move(9, 0), Move(4, 2), Move(4, -1), Move(4, 0, 9), Move(5, 1, 15)]
)
def test_illegal_moves(move):
    with pytest.raises(IllegalMoveError):
        game_with((), (15,), hand=(4, 5, 6)).play(move)


def test_a_sixth_card_that_merges_does_not_end_the_round():
    assert game_with(FIVE, (), hand=(5,)).play(Move(5, 0)).rounds == ()


def test_a_sixth_stack_in_any_kitty_ends_the_round_and_the_next_is_dealt():
    game = game_with((15, 14, 13), FIVE, (15, 14), hand=(6,)).play(Move(6, 1))
    assert (game.rounds, game.totals) == (((42, 21, 0),), (42, 21, 0))
    assert [kitty.tops for kitty in game.ending] == [(15, 14, 13), (*FIVE, 6), (15, 14)]
    assert [len(hand) for hand in game.round.hands] == [3, 3, 3]
    assert (len(game.round.deck), game.round.active) == (81, 1)


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_a_round_without_six_stacks_ends_with_the_ninetieth_card(seats):
    game = new_game(seats)
    for turn in range(90):
        assert not game.rounds
        position = game.seen_from(game.round.active)
        assert position.deck == max(90 - 3 * seats - turn, 0)
        # Covering whenever possible keeps seat 0 at three stacks.
        move = position.legal_moves()[0]
        assert (position.outcome(move).points is not None) == (turn == 89)
        game = game.play(move)
    assert sum(len(stack) for stack in game.ending[0].stacks) == 90
    assert game.rounds == ((sum(game.ending[0].tops), *[0] * (seats - 1)),)


def test_in_a_harsh_game_only_the_best_kitty_scores():
    game = game_with(FIVE, (15, 14, 13), (1, 2, 3), hand=(6,), variant="harsh").play(Move(6, 0))
    assert game.rounds == ((0, 42, 0),)


def test_all_who_tie_for_the_best_harsh_kitty_score_it():
    game = game_with(FIVE, (4, 7, 10), (1, 2, 3), hand=(6,), variant="harsh").play(Move(6, 0))
    assert game.rounds == ((21, 21, 0),)


@pytest.mark.parametrize(
    ("variant", "totals", "winners"),
    [
        ("standard", (128, 0), ()),
        ("standard", (129, 0), (0,)),
        ("standard", (129, 149), (1,)),
        ("standard", (130, 145), (0, 1)),
        ("harsh", (78, 99), ()),
        ("harsh", (79, 99), (0,)),
    ],
)
def test_the_game_ends_at_the_target_and_ties_share_the_win(variant, totals, winners):
    game = game_with(FIVE, (1, 2, 3), hand=(6,), totals=totals, variant=variant)
    assert game.seen_from(0).outcome(Move(6, 0)).winners == winners
    assert game.play(Move(6, 0)).winners == winners


def test_a_harsh_tie_can_be_a_shared_win():
    game = game_with(FIVE, (4, 7, 10), hand=(6,), totals=(90, 90), variant="harsh")
    assert game.play(Move(6, 0)).winners == (0, 1)


def test_no_move_follows_the_end():
    game = game_with(FIVE, (), hand=(6,), totals=(149, 0)).play(Move(6, 0))
    with pytest.raises(IllegalMoveError, match="over"):
        game.play(Move(1, 1))


@pytest.mark.parametrize("seats", [1, 7])
def test_the_number_of_players(seats):
    with pytest.raises(ValueError, match="2 to 6"):
        new_game(seats)


@given(games, seeds)
def test_every_game_ends_and_keeps_its_invariants(start, seed):
    moves, first = b"", start.round.active
    for game, move in random_game(start, Random(seed)):
        moves += pack_move(move)
        stacks = [stack for kitty in game.round.kitties for stack in kitty.stacks]
        cards = [card for pile in (*stacks, *game.round.hands, game.round.deck) for card in pile]
        assert Counter(cards) == Counter(DECK)
        assert all(len(set(kitty.tops)) == len(kitty.tops) for kitty in game.round.kitties)
        if not game.winners and game.turn == game.ending_turn:
            assert game.round.active == (first + len(game.rounds)) % game.setup.seats
        assert game.turn < 5000
    assert game.totals == tuple(map(sum, zip(*game.rounds, strict=True)))
    assert max(game.totals) >= game.setup.target
    assert Game.replay(start.setup, unpack_moves(moves)) == game


@given(games, seeds, st.integers(1, 40))
def test_previews_and_legal_moves_agree_with_playing(start, seed, turns):
    for game, _ in random_game(start, Random(seed)):
        if game.turn == turns:
            break
    position, accepted = game.seen_from(game.round.active), set()
    for move in (Move(*each) for each in product(position.hand, range(6), [None, *range(1, 16)])):
        try:
            after = game.play(move)
        except IllegalMoveError:
            continue
        accepted.add(move)
        ended, outcome = after.rounds != game.rounds, position.outcome(move)
        assert outcome.kitties == (after.ending if ended else after.round.kitties)
        assert outcome.points == (after.rounds[-1] if ended else None)
    assert accepted == (set() if game.winners else set(position.legal_moves()))
