"""Who sits with whom in a tournament's next game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, permutations
from random import Random

from nox_protocol.wire.tournaments import table_sizes

_SWAPS_FOR_A_PLAYER = 40


def in_order(players: Sequence[int], largest: int) -> list[list[int]]:
    queue = iter(players)
    return [list(islice(queue, size)) for size in table_sizes(len(players), largest)]


def avoiding_repeats(
    players: Sequence[int], largest: int, earlier: Iterable[Sequence[int]], random: Random
) -> list[list[int]]:
    """A random seating, improved by each swap that makes no more people meet again."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    tables = in_order(random.sample(players, len(players)), largest)

    def repeats(player: int, table: list[int], seat: int) -> int:
        return sum(met.get((player, other), 0) for n, other in enumerate(table) if n != seat)

    for _ in range(_SWAPS_FOR_A_PLAYER * len(players) if met and len(tables) > 1 else 0):
        here, there = random.choice(tables), random.choice(tables)
        i, j = random.randrange(len(here)), random.randrange(len(there))
        before = here is not there and repeats(here[i], here, i) + repeats(there[j], there, j)
        if before and repeats(there[j], here, i) + repeats(here[i], there, j) <= before:
            here[i], there[j] = there[j], here[i]
    return tables
