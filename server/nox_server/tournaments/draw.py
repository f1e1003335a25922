"""Who sits with whom in a tournament's next game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, permutations
from random import Random

_LARGEST_TABLE = 5
_SWAPS_FOR_A_PLAYER = 40


def table_sizes(people: int) -> list[int]:
    """The sizes of the tables, largest first: as few and as even as can be."""
    tables = -(-people // _LARGEST_TABLE)
    return [(people + number) // tables for number in reversed(range(tables))]


def in_order(players: Sequence[int]) -> list[list[int]]:
    queue = iter(players)
    return [list(islice(queue, size)) for size in table_sizes(len(players))]


def avoiding_repeats(
    players: Sequence[int], earlier: Iterable[Sequence[int]], random: Random
) -> list[list[int]]:
    """A random seating, improved by each swap that makes no more people meet again."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    tables = in_order(random.sample(players, len(players)))

    def repeats(player: int, table: list[int], seat: int) -> int:
        return sum(met.get((player, other), 0) for n, other in enumerate(table) if n != seat)

    for _ in range(_SWAPS_FOR_A_PLAYER * len(players) if met and len(tables) > 1 else 0):
        here, there = random.choice(tables), random.choice(tables)
        i, j = random.randrange(len(here)), random.randrange(len(there))
        before = here is not there and repeats(here[i], here, i) + repeats(there[j], there, j)
        if before and repeats(there[j], here, i) + repeats(here[i], there, j) <= before:
            here[i], there[j] = there[j], here[i]
    return tables
