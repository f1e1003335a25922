"""What the next player could do after a move, from the cards that its player has not seen."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import comb
from typing import NamedTuple

from msgspec.structs import replace

from nox_protocol.game.cards import DECK, Card
from nox_protocol.game.move import Move
from nox_protocol.game.position import Outcome, Position


class Reply(NamedTuple):
    move: Move
    outcome: Outcome


class After:
    """The table after a legal move of `position.you`."""

    def __init__(self, position: Position, move: Move) -> None:
        self.move, self.outcome, self.you = move, position.outcome(move), position.you
        self.kitties, self.points = self.outcome.kitties, self.outcome.points
        self.next = (position.you + 1) % len(position.kitties)
        kept = list(position.hand)
        kept.remove(move.card)
        self.kept = tuple(kept)
        played = (card for kitty in position.kitties for stack in kitty.stacks for card in stack)
        self._unseen = Counter(DECK) - Counter([*position.hand, *played])
        self._held = position.cards[self.next]
        cards = (each - (seat == self.you) for seat, each in enumerate(position.cards))
        self._position = replace(position, kitties=self.kitties, cards=tuple(cards))
        self.replies = [] if self.points else list(self._moves_with(tuple(self._unseen)))

    def follow_ups(self) -> list[Reply]:
        """What the cards that are kept could do to the table as it is now."""
        return [] if self.points else list(self._moves_with(self.kept))

    def chance(self, harm: Callable[[Outcome], int], least: int) -> float:
        """That the next player holds a card that can do at least so much."""
        cards = {each.move.card for each in self.replies if harm(each.outcome) >= least}
        unseen = self._unseen.total()
        others = unseen - sum(self._unseen[card] for card in cards)
        return 1 - comb(others, self._held) / comb(unseen, self._held)

    def _moves_with(self, cards: tuple[Card, ...]) -> Iterator[Reply]:
        holding = replace(self._position, hand=cards)
        return (Reply(move, holding.outcome(move)) for move in holding.legal_moves())
