"""A finished game with nothing hidden. Replays, reviews, exports and shuffle checks all use it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from nox_protocol.game.cards import Card
from nox_protocol.game.game import Game, Setup
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS, IllegalMoveError, Move, SeatNumber
from nox_protocol.game.scoring import Target, VariantName
from nox_protocol.game.shuffle import seed_of
from nox_protocol.game.strength import Strength
from nox_protocol.sentences import N_

Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
"""32 bytes in hexadecimal."""
Date = Annotated[int, Meta(ge=0, lt=2**35)]
"""In Unix time."""
MOST_MOVES = 200_000
"""Players who never score could go on for ever. This many fit in a frame with room to spare."""
Moves = Annotated[tuple[tuple[Card, SeatNumber, Card | None], ...], Meta(max_length=MOST_MOVES)]
MOST_STAND_INS = 20_000
"""A record marks no more of a stand-in's moves, so that it still fits."""
MOST_HANDOVERS = 8
"""Of one seat in one game. Every view names all who had it."""
MoveNumber = Annotated[int, Meta(ge=0, lt=2**31)]
StandIns = Annotated[tuple[MoveNumber, ...], Meta(max_length=MOST_STAND_INS)]
"""The moves, counted from 1, that a bot made for a seat's person."""


class Predecessor(Struct, frozen=True, gc=False):
    """Somebody whose seat a latecomer took, when `until` moves had been made."""

    name: str
    until: MoveNumber
    bot: str | None = None


Predecessors = Annotated[tuple[Predecessor, ...], Meta(max_length=MOST_HANDOVERS)]


class Participant(Struct, frozen=True):
    name: str
    bot: str | None = None
    contribution: Digest | None = None
    earlier: Predecessors = ()
    strength: Strength | None = None
    """Of a bot that is between the levels. `bot` is then the nearest."""


class Record(Struct, frozen=True):
    date: Date
    variant: VariantName
    target: Target
    commitment: Digest
    secret: Digest
    players: Annotated[tuple[Participant, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    moves: Moves
    stand_ins: StandIns = ()

    def setup(self) -> Setup:
        added = [bytes.fromhex(each.contribution) for each in self.players if each.contribution]
        seed = seed_of(bytes.fromhex(self.secret), added)
        return Setup(len(self.players), self.variant, self.target, seed)

    def states(self) -> Iterator[Game]:
        """The game before any move and after each. Raises IllegalMoveError unless it is whole."""
        yield (game := Game.begin(self.setup()))
        for move in self.moves:
            yield (game := game.play(Move(*move)))
        if not game.winners:
            raise IllegalMoveError(N_("The moves stop before the game is over."))
