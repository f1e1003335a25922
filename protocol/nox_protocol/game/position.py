"""A game as one seat sees it. Bots, previews and the views on the wire all start from this."""

from msgspec import Struct

from nox_protocol.game.cards import Card
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.round import ends_round, place_card
from nox_protocol.game.scoring import VARIANTS, Points, VariantName, add_points, winners


class Outcome(Struct, frozen=True, gc=False):
    """What a move would do."""

    kitties: tuple[Kitty, ...]
    merged: bool
    points: Points | None
    """What each seat would score, if the move ends the round."""
    winners: tuple[int, ...]
    """Who would win, if the move ends the game."""


class Position(Struct, frozen=True, gc=False):
    you: int
    hand: tuple[Card, ...]
    kitties: tuple[Kitty, ...]
    cards: tuple[int, ...]
    """How many cards each seat holds."""
    deck: int
    """How many cards are left to draw."""
    active: int
    opener: int
    """The seat that began this round."""
    totals: Points
    variant: VariantName
    target: int

    def legal_moves(self) -> list[Move]:
        """Each move that your hand allows, once."""
        return [
            Move(card, seat, onto)
            for card in dict.fromkeys(self.hand)
            for seat, kitty in enumerate(self.kitties)
            for onto in kitty.places(card)
        ]

    def outcome(self, move: Move) -> Outcome:
        """What `move` would do. Raises IllegalMoveError if it is against the rules."""
        kitties = place_card(move, self.hand, self.kitties)
        merged = self.kitties[move.seat].merges(move.card, move.onto)
        if not ends_round(kitties[move.seat], self.deck + sum(self.cards) - 1):
            return Outcome(kitties, merged, None, ())
        points = VARIANTS[self.variant].points([kitty.worth for kitty in kitties])
        totals = add_points(self.totals, points)
        return Outcome(kitties, merged, points, winners(totals, self.target))
