from itertools import combinations, groupby, islice, product
from math import atan2, tau
from random import Random

import pytest
from textual.geometry import Size

from nox_client.tui.drawing.cards import has_large_digits
from nox_client.tui.playfield.layout import arrange
from nox_client.tui.widgets.prompt import prompt_rows
from nox_protocol.game.cards import HAND_SIZE
from nox_protocol.game.kitty import FULL_KITTY
from tests.support.positions import new_game, random_game
from tests.support.views import view_of

SEATS = range(2, 7)
# Closely where the choices change, and in strides beyond.
WINDOWS = list(
    product([*range(44, 125), *range(125, 330, 17)], [*range(17, 41), *range(41, 100, 7)])
)


def body(width, height):
    return Size(width, height - prompt_rows(Size(width, height)) - 2)


def promised(width, height, seats):
    least = [(46, 36), (100, 20), (80, 24), *[(46, 19)] * (seats <= 3)]
    return any(width >= wide and height >= high for wide, high in least)


def assert_apart_and_within(whole, parts, case):
    assert all(part.area and whole.contains_region(part) for part in parts), case
    assert not any(one.overlaps(other) for one, other in combinations(parts, 2)), case


def in_turn_order(kitties):
    """Down one column, or clockwise. The first is yours."""
    if len({each.x for each in kitties}) == 1:
        return [*kitties[1:], kitties[0]] == sorted(kitties, key=lambda each: each.y)
    xs, ys = zip(*(each.center for each in kitties), strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 + 0.01
    angles = [atan2(each.center[1] - y, each.center[0] - x) for each in kitties]
    turned = [(angle - angles[0]) % tau for angle in angles]
    return turned == sorted(turned)


@pytest.mark.parametrize("seats", SEATS)
def test_every_window_is_shared_out_soundly(seats):
    for window in WINDOWS:
        if (layout := arrange(body(*window), seats, 0)) is None:
            assert not promised(*window, seats), window
            continue
        parts = [*layout.kitties, layout.hand, *layout.panels]
        assert_apart_and_within(body(*window).region, parts, window)
        for seat, panel in enumerate(layout.kitties):
            slots = [layout.slot(seat, index) for index in range(FULL_KITTY)]
            assert_apart_and_within(panel.shrink((1, 1, 1, 1)), slots, window)
        cards = [layout.hand_slot(index) for index in range(HAND_SIZE)]
        assert_apart_and_within(layout.hand.shrink((1, 1, 1, 1)), cards, window)
        assert in_turn_order(layout.kitties), window


@pytest.mark.parametrize("seats", SEATS)
def test_every_seat_sees_the_table_from_its_own_side(seats):
    first = arrange(body(120, 36), seats, 0).kitties
    for you in range(seats):
        kitties = arrange(body(120, 36), seats, you).kitties
        assert kitties[you:] + kitties[:you] == first


@pytest.mark.parametrize("seats", SEATS)
def test_a_large_window_has_large_cards_and_your_kitty_beside_your_hand(seats):
    small, medium, large = (arrange(body(*at), seats, 0) for at in ((80, 24), (120, 36), (200, 55)))
    assert small.card.area < large.card.area > medium.card.area
    assert has_large_digits(large.card)
    assert large.kitties[0].top_right == large.hand.offset


@pytest.mark.parametrize("moves", [0, 12], ids=["at the deal", "under way"])
@pytest.mark.parametrize("seats", SEATS)
async def test_no_run_of_empty_rows_is_taller_than_a_twelfth_of_the_window(showing, seats, moves):
    later = (game for game, _ in random_game(new_game(seats), Random(0)))
    async with showing(*map(view_of, [new_game(seats), *islice(later, moves)])) as north:
        tall = {}
        for width, height in ((46, 36), (100, 20), (80, 24), (80, 60), (120, 36), (200, 55)):
            await north.resize(width, height)
            await north.sees("Your hand")
            rows = (not row.strip(" │") for row in north.text.splitlines())
            runs = [len(list(run)) for empty, run in groupby(rows) if empty]
            if max(runs, default=0) > height / 12:
                tall[width, height] = max(runs)
        assert tall == {}
