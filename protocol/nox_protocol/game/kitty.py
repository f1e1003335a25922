"""A player's row of stacks: where a card may go, what happens there, and what it is worth."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from nox_protocol.game.cards import COLOUR_OF, Card, Colour
from nox_protocol.game.move import NO_SUCH_STACK, WRONG_COLOUR, IllegalMoveError

FULL_KITTY = 6

Stack = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=90)]
"""Cards from bottom to top."""
Stacks = Annotated[tuple[Stack, ...], Meta(max_length=FULL_KITTY)]

_COLOUR_COUNT = len(Colour)


class Kitty(Struct, frozen=True, gc=False):
    """A player's stacks. Build one with `Kitty.of`, which works out `tops` and `worth`."""

    stacks: Stacks = ()
    tops: tuple[Card, ...] = ()
    worth: int = 0

    @staticmethod
    def of(stacks: Iterable[Stack]) -> "Kitty":
        stacks = tuple(stacks)
        tops = tuple([stack[-1] for stack in stacks])
        has_every_colour = len({COLOUR_OF[top] for top in tops}) == _COLOUR_COUNT
        return Kitty(stacks, tops, sum(tops) if has_every_colour else 0)

    @property
    def full(self) -> bool:
        return len(self.tops) == FULL_KITTY

    @property
    def missing(self) -> list[Colour]:
        """The colours that this kitty needs before it is worth anything."""
        shown = {COLOUR_OF[top] for top in self.tops}
        return [colour for colour in Colour if colour not in shown]

    def places(self, card: Card) -> list[Card | None]:
        """The top cards that `card` may cover, then None for a new stack."""
        colour = COLOUR_OF[card]
        return [*[top for top in self.tops if COLOUR_OF[top] is colour], None]

    def merges(self, card: Card, onto: Card | None) -> bool:
        return card != onto and card in self.tops

    def receive(self, card: Card, onto: Card | None) -> "Kitty":
        """The kitty after `card` covers `onto` or starts a stack, and any merge that follows."""
        if onto is not None and onto not in self.places(card):
            raise self._objection(card, onto)
        stacks = list(self.stacks)
        if onto is None:
            if card not in self.tops:
                return Kitty.of([*stacks, (card,)])
            # A new stack that repeats a number merges at once, just as if it covered its twin.
            onto = card
        place = self.tops.index(onto)
        stacks[place] += (card,)
        if self.merges(card, onto):
            twin = self.tops.index(card)
            stacks[place] = stacks[twin] + stacks[place]
            del stacks[twin]
        return Kitty.of(stacks)

    def _objection(self, card: Card, onto: Card) -> IllegalMoveError:
        if onto not in self.tops:
            return IllegalMoveError(NO_SUCH_STACK, onto=onto)
        colours = {"colour": str(COLOUR_OF[card]), "onto_colour": str(COLOUR_OF[onto])}
        return IllegalMoveError(WRONG_COLOUR, card=card, onto=onto, **colours)
