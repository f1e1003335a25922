from collections import Counter

from nox_protocol.game.cards import DECK
from nox_protocol.game.shuffle import first_player, shuffled_deck

SEEDS = [number.to_bytes(32, "big") for number in range(3000)]


def chi_squared(counts, kinds):
    expected = sum(counts.values()) / kinds
    return sum((counts[kind] - expected) ** 2 / expected for kind in counts)


def test_each_round_has_its_own_order_of_the_whole_deck():
    first, second = shuffled_deck(SEEDS[0], 1), shuffled_deck(SEEDS[0], 2)
    assert sorted(first) == sorted(second) == list(DECK)
    assert first != second != shuffled_deck(SEEDS[1], 2)


def test_every_number_is_equally_likely_at_the_top_middle_and_bottom():
    decks = [shuffled_deck(seed, 1) for seed in SEEDS]
    for place in (0, 45, 89):
        # The 99.9th percentile for 14 degrees of freedom.
        assert chi_squared(Counter(deck[place] for deck in decks), 15) < 36.1


def test_every_seat_is_equally_likely_to_begin():
    counts = Counter(first_player(seed, 6) for seed in SEEDS)
    assert len(counts) == 6
    assert chi_squared(counts, 6) < 20.5
