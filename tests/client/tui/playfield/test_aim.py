from itertools import islice
from random import Random

import pytest
from textual.geometry import Size

from nox_client.commands.command import COMMANDS
from nox_client.commands.playing import BOARDS
from nox_client.tui.page import Page
from nox_client.tui.playfield.aim import PLACE_KEYS, Aim, Place
from nox_client.tui.playfield.layout import arrange
from nox_protocol.game.move import Move
from tests.support.positions import game_with, new_game, random_game

BLUES = (1, 4, 9, 11, 15)


def moves_by_keys(position):
    aims = [Aim().pick(slot, position) for slot in range(len(position.hand))]
    return {
        aim._replace(place=at).move(position) for aim in aims for at in aim.keys(position).values()
    }


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_card_and_a_key_reach_every_legal_move(seats):
    for game, _ in islice(random_game(new_game(seats), Random(seats)), 60):
        position = game.seen_from(game.round.active)
        assert moves_by_keys(position) == set(position.legal_moves())


@pytest.mark.parametrize("card", [1, 2])
def test_there_are_keys_enough_for_the_fullest_table(card):
    position = game_with(*[BLUES] * 6, hand=(card,)).seen_from(0)
    assert moves_by_keys(position) == set(position.legal_moves())


def test_no_place_has_a_key_that_the_table_uses():
    keys = [key for each in COMMANDS.values() for key in each.keys if set(key.places) & set(BOARDS)]
    bound = {name for key in keys for name in key.names}
    bound |= {name for each in Page.BINDINGS for name in each.key.split(",")}
    assert {"h", "q", "d"} <= bound
    assert len(set(PLACE_KEYS)) == len(PLACE_KEYS)
    assert not set(PLACE_KEYS) & {*bound, "?", ",", " "}


def test_no_key_changes_its_meaning_while_a_card_is_held():
    game = game_with((15, 11), (9,), hand=(4,))
    aim = Aim().pick(0, game.seen_from(1))
    before, later = aim.keys(game.seen_from(1)), game.play(Move(4, 0, 15)).seen_from(1)
    after = aim.follow(later).keys(later)
    assert Place(0, 4) in after.values()
    assert Place(0, 15) not in after.values()
    assert all(after[key] == before[key] for key in after.keys() & before.keys())


def test_left_and_right_walk_a_kitty_and_up_and_down_change_kitty():
    position = game_with((15, 14, 11), (4,), (9, 2, 11), hand=(1,)).seen_from(0)
    layout, aim = arrange(Size(46, 31), 3, 0), Aim().pick(0, position)
    left, right, up, down = (-1, 0), (1, 0), (0, -1), (0, 1)
    walk = [(left, 0, 11), (up, 2, 11), (left, 2, 9), (up, 1, 4), (right, 1, None), (up, 0, 15)]
    for arrow, seat, onto in [*walk, (down, 1, 4)]:
        aim = aim.step(*arrow, position, layout)
        assert aim.place == Place(seat, onto)


@pytest.mark.parametrize("area", [Size(46, 31), Size(80, 20), Size(100, 16), Size(200, 51)])
def test_the_arrows_reach_every_place(area):
    position = game_with(*[(15, 14, 11)] * 6, hand=(1,)).seen_from(0)
    layout, reached = arrange(area, 6, 0), [Aim().pick(0, position)]
    for aim in reached:
        steps = {aim.step(*way, position, layout) for way in ((-1, 0), (1, 0), (0, -1), (0, 1))}
        reached += steps.difference(reached)
    assert {aim.move(position) for aim in reached} == set(position.legal_moves())
