import pytest
from hypothesis import given
from hypothesis import strategies as st

from nox_protocol.game.cards import COLOUR_OF, DECK, Colour
from nox_protocol.game.move import IllegalMoveError
from tests.support.positions import kitty


@pytest.mark.parametrize(
    ("before", "card", "onto", "after", "worth"),
    [
        ((15, 14), 13, None, (15, 14, 13), 42),
        ((15, 14, 13), 1, 15, (1, 14, 13), 28),
        ((15, 9, 14, 13), 9, 15, (9, 14, 13), 36),
        ((15, 14), 14, None, (15, 14), 0),
        ((15, 14), 14, 14, (15, 14), 0),
        ((1, 2, 3, 4, 5), 5, None, (1, 2, 3, 4, 5), 15),
        ((1, 2, 3, 4, 5), 6, None, (1, 2, 3, 4, 5, 6), 21),
        ((1, 4, 9, 11, 15), 2, None, (1, 4, 9, 11, 15, 2), 0),
    ],
)
def test_worked_examples(before, card, onto, after, worth):
    result = kitty(*before).receive(card, onto)
    assert (result.tops, result.worth, result.full) == (after, worth, len(after) == 6)


def test_a_card_covers_only_its_own_colour():
    with pytest.raises(IllegalMoveError, match="green 2 cannot cover the blue 15"):
        kitty(15, 14, 13).receive(2, 15)


def test_a_covered_card_cannot_be_covered_again():
    with pytest.raises(IllegalMoveError, match="no stack with 15"):
        kitty(15).receive(1, 15).receive(4, 15)


def test_a_merge_keeps_every_card_with_the_played_one_on_top():
    assert kitty(15, 14, 9).receive(9, 15).stacks == ((9, 15, 9), (14,))
    assert kitty(15, 14).receive(14, None).stacks == ((15,), (14, 14))


def test_a_kitty_knows_which_colours_it_lacks():
    assert kitty(15).missing == [Colour.GREEN, Colour.ORANGE]
    assert kitty(1, 2, 3).missing == []


def test_the_deck():
    assert sorted(DECK) == sorted(list(range(1, 16)) * 6)
    initials = "".join(COLOUR_OF[card][0] for card in range(1, 16))
    assert initials == "bgobgogobobgogb"


@given(st.lists(st.tuples(st.sampled_from(DECK), st.integers(0, 5)), max_size=40))
def test_no_move_takes_a_colour_from_a_kitty(plays):
    before = kitty()
    for card, choice in plays:
        if before.full:
            break
        afters = [before.receive(card, onto) for onto in before.places(card)]
        assert all(set(after.missing) <= set(before.missing) for after in afters)
        before = afters[choice % len(afters)]
