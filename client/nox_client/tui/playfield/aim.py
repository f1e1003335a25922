"""The move that a player is putting together: a card, then a place. All of it is local."""

from typing import NamedTuple

from nox_protocol.game.move import Move
from nox_protocol.game.position import Position


class Place(NamedTuple):
    seat: int
    onto: int | None


class Aim(NamedTuple):
    slot: int = 0
    """The cursor's place in the hand."""
    place: Place | None = None
    """Set once the card has been picked up."""

    @staticmethod
    def at(move: Move, hand: tuple[int, ...]) -> "Aim":
        return Aim(hand.index(move.card), Place(move.seat, move.onto))

    def move(self, position: Position) -> Move | None:
        if self.place is None or self.slot >= len(position.hand):
            return None
        return Move(position.hand[self.slot], *self.place)

    def places(self, position: Position) -> list[Place]:
        """In reading order."""
        card = position.hand[self.slot]
        return [
            Place(seat, onto)
            for seat, kitty in enumerate(position.kitties)
            for onto in kitty.places(card)
        ]

    def pick(self, slot: int, position: Position) -> "Aim":
        if slot >= len(position.hand):
            return self
        # Staying on the same kitty makes it easy to compare cards.
        return Aim(slot, self.place or Place(position.you, None)).made_legal(position)

    def made_legal(self, position: Position) -> "Aim":
        if self.slot >= len(position.hand):
            return Aim()
        if self.place is None or self.place in self.places(position):
            return self
        return Aim(self.slot, Place(self.place.seat, None))

    def sideways(self, step: int, position: Position) -> "Aim":
        if not position.hand:
            return self
        if self.place is None:
            return Aim((self.slot + step) % len(position.hand))
        places = self.places(position)
        return Aim(self.slot, places[(places.index(self.place) + step) % len(places)])

    def vertically(self, step: int, columns: int, position: Position) -> "Aim":
        """To the kitty above or below, going on to the next column at the edge."""
        if self.place is None:
            return self.pick(self.slot, position)
        seats = sorted(range(len(position.kitties)), key=lambda seat: seat % columns)
        seat = seats[(seats.index(self.place.seat) + step) % len(seats)]
        return Aim(self.slot, next(each for each in self.places(position) if each.seat == seat))
