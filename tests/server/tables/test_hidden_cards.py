from random import Random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.positions import new_game, random_game
from tests.support.views import frames_for


def with_other_secrets(game, seat, random):
    """The same game for `seat`, with the cards that it cannot see dealt again."""
    hands = game.round.hands
    hidden = [*game.round.deck, *(c for n, hand in enumerate(hands) if n != seat for c in hand)]
    random.shuffle(hidden)
    hands = tuple(
        hand if number == seat else tuple(hidden.pop() for _ in hand)
        for number, hand in enumerate(hands)
    )
    return replace(
        game,
        setup=replace(game.setup, seed=random.randbytes(32)),
        round=replace(game.round, hands=hands, deck=tuple(hidden)),
    )


@given(st.integers(2, 6), st.integers(0, 2**32))
def test_games_that_differ_only_in_hidden_cards_send_a_seat_the_same_bytes(seats, seed):
    random, others_noticed = Random(seed), False
    for game, _ in random_game(new_game(seats, seed=seed), random):
        if game.turn % 7 == 0 and not game.winners:
            seat = random.randrange(seats)
            one, other = frames_for(game), frames_for(with_other_secrets(game, seat, random))
            assert (one[seat], one["spectator"]) == (other[seat], other["spectator"])
            others_noticed |= one != other
    assert others_noticed
