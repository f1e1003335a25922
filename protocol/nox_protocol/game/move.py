"""A move, and the two-byte form in which lists of moves are kept."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from nox_protocol.game.cards import Card
from nox_protocol.sentences import N_, SentenceError

MIN_SEATS = 2
MAX_SEATS = 6
PACKED_BYTES = 2
# The first byte has the seat, above that the strength of a hurried bot, and then this.
_BY_STAND_IN = 0x80
_SEAT_BITS = 3
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]


NOT_IN_HAND = N_("You have no {card} in your hand.")
NO_SUCH_SEAT = N_("Nobody sits in that seat.")
NO_SUCH_STACK = N_("That kitty has no stack with {onto} on top.")
WRONG_COLOUR = N_(
    "The {colour} {card} cannot cover the {onto_colour} {onto}: a card covers only its own colour."
)
AFTER_THE_END = N_("The game is over.")


class IllegalMoveError(SentenceError):
    """A move against the rules. Its text tells the player why."""


class Move(Struct, frozen=True, gc=False):
    """Play `card` to the kitty of `seat`: over the top card `onto`, or as a new stack."""

    card: Card
    seat: SeatNumber
    onto: Card | None = None

    def plain(self) -> "Move":
        """Covering a card's twin is the same as starting a stack with it."""
        return Move(self.card, self.seat) if self.onto == self.card else self


class Played(Struct, frozen=True, gc=False):
    """A move that was made, with what it did to the kitty that got the card."""

    by: SeatNumber
    card: Card
    seat: SeatNumber
    onto: Card | None = None
    merged: bool = False
    worth_before: int = 0
    worth_after: int = 0


def pack_move(move: Move, *, stand_in: bool = False, hurried: int = 0) -> bytes:
    """`stand_in`: a bot made it for the seat's person. `hurried`: a bot fell to this strength."""
    first = move.seat | hurried << _SEAT_BITS | _BY_STAND_IN * stand_in
    return bytes((first, move.card << 4 | (move.onto or 0)))


def unpack_moves(packed: bytes) -> Iterator[Move]:
    for seat, cards in zip(packed[::2], packed[1::2], strict=True):
        yield Move(cards >> 4, seat % 2**_SEAT_BITS, cards & 15 or None)


def stand_in_moves(packed: bytes, first: int = 1) -> tuple[int, ...]:
    """The numbers of the moves that a bot made for a person."""
    return tuple(n for n, seat in enumerate(packed[::2], first) if seat & _BY_STAND_IN)


def hurried_strengths(packed: bytes) -> list[int]:
    """For each move, the strength to which its bot was hurried, or 0."""
    return [(first & ~_BY_STAND_IN) >> _SEAT_BITS for first in packed[::2]]
