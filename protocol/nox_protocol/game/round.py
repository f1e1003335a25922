"""One round, from the deal to the move that ends it."""

from collections.abc import Sequence

from msgspec import Struct

from nox_protocol.game.cards import HAND_SIZE, Card
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import NO_SUCH_SEAT, NOT_IN_HAND, IllegalMoveError, Move


class Round(Struct, frozen=True, gc=False):
    hands: tuple[tuple[Card, ...], ...]
    kitties: tuple[Kitty, ...]
    deck: tuple[Card, ...]
    """The cards still to draw, top card first."""
    active: int

    @staticmethod
    def deal(deck: tuple[Card, ...], seats: int, first: int) -> "Round":
        """Give three cards to seat 0, the next three to seat 1, and so on."""
        dealt = seats * HAND_SIZE
        hands = tuple([deck[top : top + HAND_SIZE] for top in range(0, dealt, HAND_SIZE)])
        return Round(hands, (Kitty(),) * seats, deck[dealt:], first)

    def play(self, move: Move) -> "Round":
        hands = list(self.hands)
        hand = hands[self.active]
        kitties = place_card(move, hand, self.kitties)
        # The drawn card takes the played card's place, so the other two stay under their keys.
        place = hand.index(move.card)
        hands[self.active] = hand[:place] + self.deck[:1] + hand[place + 1 :]
        return Round(tuple(hands), kitties, self.deck[1:], (self.active + 1) % len(hands))


def place_card(move: Move, hand: Sequence[Card], kitties: Sequence[Kitty]) -> tuple[Kitty, ...]:
    """The kitties after `move`. Raises IllegalMoveError if the holder of `hand` may not make it."""
    if move.card not in hand:
        raise IllegalMoveError(NOT_IN_HAND, card=move.card)
    if not 0 <= move.seat < len(kitties):
        raise IllegalMoveError(NO_SUCH_SEAT)
    after = list(kitties)
    after[move.seat] = kitties[move.seat].receive(move.card, move.onto)
    return tuple(after)


def ends_round(changed: Kitty, unplayed_cards: int) -> bool:
    """Whether a move is the round's last, given the kitty it made and the cards it left."""
    return changed.full or unplayed_cards == 0
