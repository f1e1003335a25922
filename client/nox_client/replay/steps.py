"""A game's moves as everybody at the table saw them. No secret is needed to follow them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nox_protocol.game.cards import DECK
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import NO_SUCH_SEAT, IllegalMoveError, Move, Played
from nox_protocol.game.round import ends_round
from nox_protocol.wire.events import View


class Step(NamedTuple):
    turn: int
    """How many moves had been made, with this one."""
    played: Played
    before: Kitty
    """The kitty that got the card."""
    ends_round: int = 0
    """The number of the round that it ended, if it did."""
    stand_in: bool = False
    """A bot made it for the seat's person."""


def steps_of(moves: Iterable[Move], view: View) -> Iterator[Step]:
    """From the first move of the game that `view` shows. Raises IllegalMoveError."""
    seats = len(view.seats)
    first = view.opener - len(view.rounds) + bool(view.winners)
    kitties, rounds, played = [Kitty()] * seats, 0, 0
    for turn, move in enumerate(moves, start=1):
        if move.seat >= seats:
            raise IllegalMoveError(NO_SUCH_SEAT)
        before = kitties[move.seat]
        after = kitties[move.seat] = before.receive(move.card, move.onto)
        by, merged = (first + rounds + played) % seats, before.merges(move.card, move.onto)
        made = Played(by, move.card, move.seat, move.onto, merged, before.worth, after.worth)
        played += 1
        if ends_round(after, len(DECK) - played):
            kitties, rounds, played = [Kitty()] * seats, rounds + 1, 0
        yield Step(turn, made, before, 0 if played else rounds)
