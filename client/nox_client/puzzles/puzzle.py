"""A position with its solution, in the compact form in which it is stored."""

from collections import Counter
from collections.abc import Hashable
from hashlib import sha256
from operator import itemgetter
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from nox_client.puzzles.themes import Theme, theme_of
from nox_protocol.game.cards import COPIES, DECK, HAND_SIZE, Card
from nox_protocol.game.kitty import Kitty, Stacks
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS, Move, SeatNumber
from nox_protocol.game.position import Position
from nox_protocol.game.puzzle import Solution, effect_of
from nox_protocol.game.scoring import Points, Target, VariantName
from nox_protocol.wire.message import Count

_Move = tuple[Card, SeatNumber, Card | None]


class Puzzle(Struct, frozen=True, array_like=True):
    """The solver has seat 0 and is to move."""

    variant: VariantName
    target: Target
    round: Count
    """How many were over before this one."""
    totals: Points
    opener: SeatNumber
    hand: Annotated[tuple[Card, ...], Meta(max_length=HAND_SIZE)]
    cards: tuple[Annotated[int, Meta(ge=0, le=HAND_SIZE)], ...]
    kitties: Annotated[tuple[Stacks, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    moves: tuple[_Move, _Move]
    """The best and the runner-up."""
    gap: Annotated[int, Meta(ge=0, le=1000)]
    rating: Annotated[int, Meta(ge=0, le=4000)]

    def check(self) -> None:
        """Raises ValueError if it could not arise. Too slow for each reading of the book."""
        position, seats = self.position, len(self.kitties)
        seen = Counter([*self.hand, *(c for k in self.kitties for stack in k for c in stack)])
        if not (
            len(self.totals) == len(self.cards) == seats > self.opener
            and all(0 <= total < self.target for total in self.totals)
            and self.cards[0] == len(self.hand)
            and max(seen.values(), default=0) <= COPIES
            and position.deck >= 0
            and all(not k.full and len(set(k.tops)) == len(k.tops) for k in position.kitties)
            and not self.is_solved_by(self.runner_up)
        ):
            raise ValueError("a puzzle contradicts itself")

    @staticmethod
    def of(position: Position, rounds_over: int, solution: Solution) -> "Puzzle":
        """Raises ValueError if the solution does not fit."""
        you, seats = position.you, len(position.kitties)
        order = [(you + offset) % seats for offset in range(seats)]
        best, runner_up = (
            (move.card, order.index(move.seat), move.onto)
            for move in (solution.best, solution.runner_up)
        )
        puzzle = Puzzle(
            position.variant,
            position.target,
            rounds_over,
            tuple(position.totals[seat] for seat in order),
            order.index(position.opener),
            position.hand,
            tuple(position.cards[seat] for seat in order),
            tuple(position.kitties[seat].stacks for seat in order),
            (best, runner_up),
            solution.gap,
            solution.rating,
        )
        puzzle.check()
        return puzzle

    @property
    def position(self) -> Position:
        played = sum(len(stack) for kitty in self.kitties for stack in kitty)
        return Position(
            you=0,
            hand=self.hand,
            kitties=tuple(map(Kitty.of, self.kitties)),
            cards=self.cards,
            deck=len(DECK) - played - sum(self.cards),
            active=0,
            opener=self.opener,
            totals=self.totals,
            variant=self.variant,
            target=self.target,
        )

    @property
    def key(self) -> str:
        """The same wherever it is in a book, and however it is rated."""
        return sha256(msgspec.json.encode((self.totals, self.hand, self.kitties))).hexdigest()[:10]

    @property
    def theme(self) -> Theme:
        return theme_of(self.position, self.best)

    @property
    def best(self) -> Move:
        return Move(*self.moves[0])

    @property
    def runner_up(self) -> Move:
        return Move(*self.moves[1])

    def is_solved_by(self, move: Move) -> bool:
        """Raises IllegalMoveError."""
        position = self.position
        return effect_of(position, move) == effect_of(position, self.best)

    def cost_of(self, move: Move) -> int | None:
        """In thousandths of a win, or None if it was not measured. Raises IllegalMoveError."""
        return self._costs_by_effect().get(effect_of(self.position, move))

    def measured_moves(self) -> dict[Move, int]:
        """With their costs, the best first."""
        position, costs = self.position, self._costs_by_effect()
        moves = (self.best, self.runner_up, *position.legal_moves())
        effects = ((move, effect_of(position, move)) for move in moves)
        measured = ((move, costs[effect]) for move, effect in effects if effect in costs)
        return dict(sorted(measured, key=itemgetter(1)))

    def _costs_by_effect(self) -> dict[Hashable, int]:
        position = self.position
        return {effect_of(position, self.best): 0, effect_of(position, self.runner_up): self.gap}
