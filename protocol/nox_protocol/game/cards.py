"""The deck. A card is its number, because a number always has the same colour."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

Card = Annotated[int, Meta(ge=1, le=15)]


class Colour(StrEnum):
    BLUE = "blue"
    GREEN = "green"
    ORANGE = "orange"


NUMBERS: dict[Colour, tuple[Card, ...]] = {
    Colour.BLUE: (1, 4, 9, 11, 15),
    Colour.GREEN: (2, 5, 7, 12, 14),
    Colour.ORANGE: (3, 6, 8, 10, 13),
}
COLOUR_OF: dict[Card, Colour] = {card: colour for colour in Colour for card in NUMBERS[colour]}
COPIES = 6
DECK: tuple[Card, ...] = tuple(card for card in sorted(COLOUR_OF) for _ in range(COPIES))
HAND_SIZE = 3
