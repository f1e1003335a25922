from itertools import combinations, product
from random import Random

import pytest

from nox_protocol.wire.tournaments import table_sizes
from nox_server.state.tournament import DrawnTable
from nox_server.tournaments.draw import avoiding_repeats


def points(*fields):
    return {player: gain for player, gain, _won, _total in DrawnTable(1, *fields).gains()}


def test_tables_are_as_few_and_as_even_as_can_be():
    assert [table_sizes(n, 6) for n in (2, 6, 7, 9, 13)] == [[2], [6], [4, 3], [5, 4], [5, 4, 4]]
    for people, largest in product(range(2, 201), range(2, 7)):
        sizes = table_sizes(people, largest)
        assert sum(sizes) == people > largest * (len(sizes) - 1)
        assert max(sizes) <= min(largest, min(sizes) + 1)
        assert sizes.count(1) == (largest == 2 and people % 2)


@pytest.mark.parametrize("size", range(1, 7))
def test_a_seat_is_worth_twelve_points_on_average_at_any_table(size):
    players = tuple(range(size))
    for totals in product(range(3), repeat=size):
        # A fifth of 24 is rounded.
        assert abs(sum(points(players, totals).values()) - 12 * size) <= 2 * (size == 6)
    assert sum(points(players, players).values()) == 12 * size


def test_whoever_left_the_game_to_a_bot_is_last_whatever_its_total():
    drawn = DrawnTable(1, (7, 8, 9), (160, 90, 40), unearned=(7,))
    assert list(drawn.gains()) == [(8, 24, True, 90), (9, 12, False, 40)]


@pytest.mark.parametrize(("people", "games", "unavoidable"), [(9, 2, 6), (40, 3, 0), (200, 5, 0)])
def test_people_meet_new_opponents(people, games, unavoidable):
    random, tables = Random(0), []
    for _ in range(games):
        tables += avoiding_repeats(range(people), 5, tables, random)
    pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
    assert len(pairs) - len(set(pairs)) == unavoidable
