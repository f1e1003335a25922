"""What really differs between two moves, as facts that can be checked against the position."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from nox_protocol.game.cards import COLOUR_OF, Card, Colour
from nox_protocol.game.kitty import FULL_KITTY, Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.game.scoring import VARIANTS, Points, add_points

_ONE_SHORT = FULL_KITTY - 1
_CLEAR_LEAD = 5


class EndsGame(Struct, frozen=True):
    winners: tuple[int, ...]


class EndsRound(Struct, frozen=True):
    mine: int
    rival: int
    """The other seat that scores most."""
    theirs: int


class Completes(Struct, frozen=True):
    """The kitty gets its third colour."""

    seat: int
    worth: int


class TakesColour(Struct, frozen=True):
    """The mover's kitty gets its second."""

    colour: Colour


class Shifts(Struct, frozen=True):
    """The sum of a kitty's top cards changes."""

    seat: int
    by: int
    scoring: bool
    """The kitty has every colour, so its worth changes by as much."""


class Waits(Struct, frozen=True):
    """No top card changes."""


class StopsFinish(Struct, frozen=True):
    """A merge after which the next player can no longer make a sixth stack."""


class BuysTime(Struct, frozen=True):
    """Any other merge in a kitty that was filling up."""

    stacks: int


class OffersSixth(Struct, frozen=True):
    """The first fifth stack, after which the next player could make the sixth."""

    to: int


class Hastens(Struct, frozen=True):
    """A fourth or fifth stack, after which the mover's kitty is the best."""

    stacks: int
    lead: int


class Crowds(Struct, frozen=True):
    """A rival's kitty fills up, and still lacks a colour."""

    stacks: int
    lacks: Colour


class AddsNoStack(Struct, frozen=True):
    """Unlike the other move, which adds one to the same kitty."""

    stacks: int


class Keeps(Struct, frozen=True):
    """A card stays in the hand, and the other move gives up the only one."""

    card: Card
    needed: bool
    """It has the one colour that the mover's kitty then lacks."""


Claim = (
    EndsGame
    | EndsRound
    | Completes
    | TakesColour
    | Shifts
    | Waits
    | StopsFinish
    | BuysTime
    | OffersSixth
    | Hastens
    | Crowds
    | AddsNoStack
    | Keeps
)


class Threat(Struct, frozen=True):
    """Why a rival matters, before either move."""

    seat: int
    lead: int
    """Over everybody else if the round were scored now, or 0 without a clear one."""
    five_stacks: bool


class Contrast(NamedTuple):
    best: list[Claim]
    """True of the best move and not of the other."""
    other: list[Claim]
    both: list[Claim]
    threat: Threat | None


def contrast(position: Position, best: Move, other: Move | None) -> Contrast:
    """Both moves must be legal."""
    ours = [*_effects(position, best)]
    theirs = [] if other is None else [*_effects(position, other)]
    only = [claim for claim in ours if not _matched(claim, theirs)]
    if other is not None:
        only += _spared(position, best, other)
    return Contrast(
        only,
        [claim for claim in theirs if not _matched(claim, ours)],
        [claim for claim in ours if claim in theirs],
        _threat(position, only, theirs),
    )


def _matched(claim: Claim, others: list[Claim]) -> bool:
    # Which second colour, or how large a lead, is not what sets two such moves apart.
    if isinstance(claim, TakesColour):
        return any(isinstance(each, TakesColour) for each in others)
    if isinstance(claim, Hastens):
        return any(isinstance(each, Hastens) and each.stacks == claim.stacks for each in others)
    return claim in others


def _effects(position: Position, move: Move) -> Iterator[Claim]:
    outcome, you = position.outcome(move), position.you
    if outcome.winners:
        yield EndsGame(outcome.winners)
    elif outcome.points is not None:
        rival = _best_rival(outcome.points, you)
        yield EndsRound(outcome.points[you], rival, outcome.points[rival])
    else:
        yield from _of_worth(move, you, position.kitties[move.seat], outcome.kitties[move.seat])
        yield from _of_pace(position, move.seat, outcome.kitties)


def _of_worth(move: Move, you: int, before: Kitty, after: Kitty) -> Iterator[Claim]:
    if after.worth and not before.worth:
        yield Completes(move.seat, after.worth)
    elif by := sum(after.tops) - sum(before.tops):
        yield Shifts(move.seat, by, bool(after.worth))
    else:
        yield Waits()
    if move.seat == you and (len(before.missing), len(after.missing)) == (2, 1):
        yield TakesColour(COLOUR_OF[move.card])


def _of_pace(position: Position, seat: int, kitties: tuple[Kitty, ...]) -> Iterator[Claim]:
    you, after = position.you, kitties[seat]
    was, stacks = len(position.kitties[seat].tops), len(after.tops)
    could_end, can_end = (
        any(len(kitty.tops) == _ONE_SHORT for kitty in each) for each in (position.kitties, kitties)
    )
    if could_end and not can_end:
        yield StopsFinish()
    elif stacks < was >= _ONE_SHORT - 1:
        yield BuysTime(stacks)
    elif was < stacks >= _ONE_SHORT - 1:
        worths = tuple(kitty.worth for kitty in kitties)
        if (lead := worths[you] - worths[_best_rival(worths, you)]) > 0:
            yield Hastens(stacks, lead)
        if seat != you and after.missing:
            yield Crowds(stacks, after.missing[0])
        if can_end and not could_end:
            yield OffersSixth((you + 1) % len(kitties))


def _spared(position: Position, best: Move, other: Move) -> Iterator[Claim]:
    ours, theirs = position.outcome(best), position.outcome(other)
    if ours.points is not None:
        return
    stacks = len(position.kitties[best.seat].tops)
    if len(ours.kitties[best.seat].tops) == stacks < len(theirs.kitties[best.seat].tops):
        yield AddsNoStack(stacks)
    if theirs.points is None and other.card != best.card and position.hand.count(other.card) == 1:
        yield Keeps(other.card, ours.kitties[position.you].missing == [COLOUR_OF[other.card]])


def _threat(position: Position, ours: list[Claim], theirs: list[Claim]) -> Threat | None:
    """The rival whom the best move spoils, or else the one whom the other move helps."""
    seats = [each.seat for each in ours if isinstance(each, Shifts) and each.by < 0]
    seats += [each.seat for each in theirs if isinstance(each, Shifts) and each.by > 0]
    points = VARIANTS[position.variant].points([kitty.worth for kitty in position.kitties])
    standing = add_points(position.totals, points)
    for seat in seats:
        lead = standing[seat] - standing[_best_rival(standing, seat)]
        five_stacks = len(position.kitties[seat].tops) == _ONE_SHORT
        if seat != position.you and (five_stacks or lead >= _CLEAR_LEAD):
            return Threat(seat, lead if lead >= _CLEAR_LEAD else 0, five_stacks)
    return None


def _best_rival(points: Points, seat: int) -> int:
    return max((each for each in range(len(points)) if each != seat), key=points.__getitem__)
