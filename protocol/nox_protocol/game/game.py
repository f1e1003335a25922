"""A whole game: its set-up, folded over its moves."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.game.cards import Card
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import (
    AFTER_THE_END,
    MAX_SEATS,
    MIN_SEATS,
    IllegalMoveError,
    Move,
    Played,
)
from nox_protocol.game.position import Position
from nox_protocol.game.round import Round, ends_round
from nox_protocol.game.scoring import VARIANTS, Points, VariantName, add_points, winners
from nox_protocol.game.shuffle import first_player, shuffled_deck


class Setup(Struct, frozen=True, gc=False):
    seats: int
    variant: VariantName
    target: int
    seed: bytes


class Game(Struct, frozen=True, gc=False):
    """Everything about a game, secrets included. A player gets only `seen_from`."""

    setup: Setup
    round: Round
    opener: int
    """The seat that began this round."""
    totals: Points
    turn: int = 0
    """How many moves have been made."""
    last: Played | None = None
    rounds: tuple[Points, ...] = ()
    ending: tuple[Kitty, ...] = ()
    """The final kitties of the latest finished round."""
    round_ends: tuple[int, ...] = ()
    """How many moves had been made when each round ended."""
    winners: tuple[int, ...] = ()

    @property
    def ending_turn(self) -> int:
        return self.round_ends[-1] if self.round_ends else 0

    @staticmethod
    def begin(setup: Setup) -> "Game":
        if not MIN_SEATS <= setup.seats <= MAX_SEATS:
            raise ValueError(f"Nox takes {MIN_SEATS} to {MAX_SEATS} players, not {setup.seats}.")
        first = first_player(setup.seed, setup.seats)
        dealt = Round.deal(shuffled_deck(setup.seed, 1), setup.seats, first)
        return Game(setup, dealt, first, (0,) * setup.seats)

    @staticmethod
    def replay(setup: Setup, moves: Iterable[Move]) -> "Game":
        return reduce(Game.play, moves, Game.begin(setup))

    def play(self, move: Move) -> "Game":
        """The game after the active seat makes `move`. Raises IllegalMoveError."""
        if self.winners:
            raise IllegalMoveError(AFTER_THE_END)
        after = self.round.play(move)
        old, new = self.round.kitties[move.seat], after.kitties[move.seat]
        merged = old.merges(move.card, move.onto)
        last = Played(
            self.round.active, move.card, move.seat, move.onto, merged, old.worth, new.worth
        )
        game = replace(self, round=after, turn=self.turn + 1, last=last)
        if ends_round(new, len(after.deck) + sum(map(len, after.hands))):
            return game._close_round()
        return game

    def movers(self) -> Iterator[int]:
        """The seat that made each move."""
        first = self.opener - len(self.rounds) + bool(self.winners)
        for opener, (start, end) in enumerate(pairwise((0, *self.round_ends, self.turn)), first):
            yield from ((opener + n) % self.setup.seats for n in range(end - start))

    def hand_of(self, seat: int) -> tuple[Card, ...]:
        """The only part of `seen_from` that differs between seats."""
        return self.round.hands[seat]

    def seen_from(self, seat: int) -> Position:
        """All that `seat` may know. Whatever is not listed here stays secret."""
        return Position(
            you=seat,
            hand=self.hand_of(seat),
            kitties=self.round.kitties,
            cards=tuple(map(len, self.round.hands)),
            deck=len(self.round.deck),
            active=self.round.active,
            opener=self.opener,
            totals=self.totals,
            variant=self.setup.variant,
            target=self.setup.target,
        )

    def _close_round(self) -> "Game":
        setup, kitties = self.setup, self.round.kitties
        points = VARIANTS[setup.variant].points([kitty.worth for kitty in kitties])
        totals = add_points(self.totals, points)
        # Unpacking would copy these twice, which is a third of the time of a very long game.
        scored = replace(
            self,
            totals=totals,
            rounds=self.rounds + (points,),  # noqa: RUF005
            ending=kitties,
            round_ends=self.round_ends + (self.turn,),  # noqa: RUF005
            winners=winners(totals, setup.target),
        )
        if scored.winners:
            return scored
        opener = (self.opener + 1) % setup.seats
        deck = shuffled_deck(setup.seed, len(scored.rounds) + 1)
        return replace(scored, round=Round.deal(deck, setup.seats, opener), opener=opener)
