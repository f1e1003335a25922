from itertools import combinations, product
from random import Random

import pytest

from nox_server.state.tournament import DrawnTable
from nox_server.tournaments.draw import avoiding_repeats, table_sizes


def test_tables_are_even_and_of_four_or_five_where_they_can_be():
    assert [table_sizes(n) for n in (2, 7, 9, 13)] == [[2], [4, 3], [5, 4], [5, 4, 4]]
    for people in range(2, 201):
        sizes = table_sizes(people)
        assert (sum(sizes), max(sizes) - min(sizes) <= 1) == (people, True)
        assert set(sizes) <= {4, 5} or people in (2, 3, 6, 7, 11)


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_seat_is_worth_twelve_points_on_average_at_any_table(size):
    players = tuple(range(size))
    for totals in product(range(3), repeat=size):
        assert sum(DrawnTable(1, players, totals).points()) == 12 * size
    assert DrawnTable(1, players, players).points() == list(range(0, 25, 24 // (size - 1)))


@pytest.mark.parametrize(("people", "games", "unavoidable"), [(9, 2, 6), (40, 3, 0), (200, 5, 0)])
def test_people_meet_new_opponents(people, games, unavoidable):
    random, tables = Random(0), []
    for _ in range(games):
        tables += avoiding_repeats(range(people), tables, random)
    pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
    assert len(pairs) - len(set(pairs)) == unavoidable
