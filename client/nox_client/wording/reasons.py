"""The points on which one move is ahead of another. Each has a figure for both moves."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from nox_client.wording.replies import After, Reply
from nox_protocol.game.cards import COLOUR_OF, Card, Colour
from nox_protocol.game.kitty import FULL_KITTY, Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.position import Outcome, Position
from nox_protocol.game.scoring import Points, add_points

_GAME = 100
_LEAST_WEIGHT = 1
# A reason that is slighter than this share of the other move's best would mislead.
_SHARE_OF_THE_OTHERS = 0.35
_LEAST_CHANCE = 0.1
_ONE_SHORT = FULL_KITTY - 1


class Kind(Enum):
    WINS = auto()
    LOSES = auto()
    """The other move loses the game."""
    SCORES = auto()
    """It ends the round ahead, and by more than the other move if that ends it too."""
    CUTS_SHORT = auto()
    """The other move ends the round, and not ahead."""
    TOO_LITTLE = auto()
    """The other move ends the round, with a smaller lead than this one leaves in top cards."""
    STAYS_BEHIND = auto()
    """The other move ends the round, and leaves its player behind in the game."""
    CUTS_LOSSES = auto()
    """It ends the round less far behind than the other move leaves the top cards."""
    CAN_WIN = auto()
    CAN_BLANK = auto()
    CAN_END = auto()
    CAN_SPOIL = auto()
    """These four compare chances that the next player holds a card."""
    GAINS = auto()
    """It adds more to the mover's top cards, or takes more off a rival's."""
    OWN_POINTS = auto()
    """The other move takes as much off one of several rivals as this adds for the mover."""
    HITS_LEADER = auto()
    COLOURS = auto()
    DENIES_COLOUR = auto()
    CROWDS = auto()
    """A rival who lacks a colour has more stacks."""
    KEEPS_ROOM = auto()
    """The mover lacks a colour, and has fewer stacks."""
    HASTENS = auto()
    SLOWS = auto()
    """These two compare the fullest kitties, while the mover is ahead or behind."""
    KEEPS_COLOUR = auto()
    KEEPS_ENDING = auto()
    KEEPS_GAIN = auto()


class Reason(NamedTuple):
    kind: Kind
    weight: float
    """Roughly in points. It decides only which reason is given."""
    best: float = 0
    other: float = 0
    seat: int = 0
    """The rival whom it is about."""
    amount: int = 0
    card: Card = 0
    colour: Colour | None = None
    reply: Move | None = None
    """What there is to fear after the other move."""


def reasons(position: Position, best: Move, other: Move) -> list[Reason]:
    """The weightiest first. Empty if none is honest. Both moves must be legal."""
    ours, theirs = After(position, best), After(position, other)
    against = max((each.weight for each in _found(position, theirs, ours)), default=0)
    least = max(_LEAST_WEIGHT, _SHARE_OF_THE_OTHERS * against)
    found = (each for each in _found(position, ours, theirs) if each.weight >= least)
    return sorted(found, key=lambda each: -each.weight)


def _found(position: Position, best: After, other: After) -> Iterator[Reason]:
    if best.points or other.points:
        yield from _endings(position, best, other)
    else:
        yield from _gains(position, best, other)
        yield from _colours(position, best, other)
        yield from _pace(position, best, other)
        yield from _hands(position, best, other)
    if not other.points:
        yield from _threats(best, other)


def _rival(values: Points, you: int) -> int:
    return max((seat for seat in range(len(values)) if seat != you), key=values.__getitem__)


def _margin(values: Points, you: int) -> int:
    return values[you] - values[_rival(values, you)]


def _sums(kitties: tuple[Kitty, ...]) -> Points:
    return tuple([sum(kitty.tops) for kitty in kitties])


def _endings(position: Position, best: After, other: After) -> Iterator[Reason]:
    you, won, lost = position.you, best.outcome.winners, other.outcome.winners
    if you in won and (you not in lost or len(won) < len(lost)):
        yield Reason(Kind.WINS, 2 * _GAME, amount=len(won))
    if lost and you not in lost and not won:
        yield Reason(Kind.LOSES, _GAME, seat=lost[0])
    if won and you not in won:
        return
    ours = _margin(best.points or _sums(best.kitties), you)
    theirs = _margin(other.points or _sums(other.kitties), you)
    if best.points and ours > (theirs if other.points else 0):
        weight = ours - theirs if other.points else ours * 0.7
        rival = _rival(best.points, you)
        yield Reason(Kind.SCORES, weight, ours, theirs if other.points else 0, rival)
    elif best.points and not other.points and ours > theirs:
        yield Reason(Kind.CUTS_LOSSES, (ours - theirs) / 2, ours, theirs, _rival(best.points, you))
    if other.points and not best.points and not lost:
        rival, totals = _rival(other.points, you), add_points(position.totals, other.points)
        if theirs <= 0:
            yield Reason(Kind.CUTS_SHORT, 8 - theirs, seat=rival)
        elif ours > theirs:
            yield Reason(Kind.TOO_LITTLE, 4 + ours - theirs, ours, theirs)
        if (behind := -_margin(totals, you)) > 0:
            yield Reason(Kind.STAYS_BEHIND, 4 + behind / 5, seat=_rival(totals, you), amount=behind)


def _threats(best: After, other: After) -> Iterator[Reason]:
    you, rival, seats = other.you, other.next, len(other.kitties)

    def compared(
        kind: Kind, stake: float, harm: Callable[[After, Outcome], int], least: int = 1
    ) -> Iterator[Reason]:
        ours, theirs = (each.chance(partial(harm, each), least) for each in (best, other))
        # A move that ends the round has no reply, but may do the same harm itself.
        if theirs - ours >= _LEAST_CHANCE and not (
            best.points and harm(best, best.outcome) >= least
        ):
            worst = max(other.replies, key=lambda each: harm(other, each.outcome))
            yield Reason(
                kind, stake * (theirs - ours), ours, theirs, rival, least, reply=worst.move
            )

    def wins(_at: After, end: Outcome) -> int:
        return rival in end.winners and you not in end.winners

    def lead(_at: After, end: Outcome) -> int:
        return end.points[rival] - end.points[you] if end.points and you not in end.winners else 0

    def blanks(at: After, end: Outcome) -> int:
        return lead(at, end) if end.points and not end.points[you] else 0

    def spoils(at: After, end: Outcome) -> int:
        return sum(at.kitties[you].tops) - sum(end.kitties[you].tops)

    yield from compared(Kind.CAN_WIN, _GAME, wins)
    # What the mover's top cards are ahead by is lost as well.
    hoped = max(_sums(other.kitties)[you] - _sums(other.kitties)[rival], 0) / 2
    leads = {lead(other, each.outcome) for each in other.replies}
    for least in (each for each in leads if each > 0):
        yield from compared(Kind.CAN_END, least + hoped, lead, least)
        yield from compared(Kind.CAN_BLANK, least + hoped + 1, blanks, least)
    for least in {spoils(other, each.outcome) for each in other.replies}:
        if least > 2 and not best.points:
            yield from compared(Kind.CAN_SPOIL, least * (0.9 if seats == 2 else 0.5), spoils, least)


def _importance(position: Position, seat: int) -> float:
    """How much a rival's point counts against one's own."""
    standing = add_points(position.totals, _sums(position.kitties))
    rivals = len(standing) - 1
    if seat != _rival(standing, position.you):
        return 0.7 / rivals
    return 1 if rivals == 1 else 1.3 if standing[seat] >= position.target else 0.8


def _gain(before: tuple[Kitty, ...], move: Move, after: tuple[Kitty, ...], you: int) -> int:
    change = sum(after[move.seat].tops) - sum(before[move.seat].tops)
    return change if move.seat == you else -change


def _gains(position: Position, best: After, other: After) -> Iterator[Reason]:
    def counts(after: After) -> float:
        return 1 if after.move.seat == position.you else _importance(position, after.move.seat)

    ours, theirs = (_gain(position.kitties, e.move, e.kitties, e.you) for e in (best, other))
    seat = best.move.seat
    weight = ours * counts(best) - theirs * counts(other)
    if ours > theirs:
        yield Reason(Kind.GAINS, weight, ours, theirs)
    elif ours > 0 and seat == position.you:
        yield Reason(Kind.OWN_POINTS, weight, ours, 0, other.move.seat)
    elif ours > 0 and other.move.seat != seat:
        yield Reason(Kind.HITS_LEADER, weight, ours, 0, seat)


def _urgency(after: After) -> float:
    """How much a missing colour matters, which is more as the round's end comes near."""
    return (0.1, 0.1, 0.12, 0.18, 0.3, 0.5)[max(len(kitty.tops) for kitty in after.kitties)]


def _colours(position: Position, best: After, other: After) -> Iterator[Reason]:
    for seat, (ours, theirs) in enumerate(zip(best.kitties, other.kitties, strict=True)):
        have, had = (len(Colour) - len(kitty.missing) for kitty in (ours, theirs))
        stacks, more = len(ours.tops), len(ours.tops) - len(theirs.tops)
        stake = _urgency(other) * (sum(ours.tops) + 10) * (1 if max(have, had) == 3 else 0.6)
        if seat == position.you and have > had:
            yield Reason(Kind.COLOURS, stake, have, had, colour=COLOUR_OF[best.move.card])
        elif seat == position.you and have == had < len(Colour) and more < 0 and stacks >= 3:
            weight = stake * len(ours.missing) * 0.7
            yield Reason(Kind.KEEPS_ROOM, weight, stacks, stacks - more, colour=ours.missing[0])
        elif seat != position.you and have < had:
            weight = stake * _importance(position, seat)
            yield Reason(
                Kind.DENIES_COLOUR, weight, have, had, seat, colour=COLOUR_OF[other.move.card]
            )
        elif seat != position.you and have == had < len(Colour) and more > 0 and stacks >= 4:
            weight = (
                _urgency(best) * sum(ours.tops) * len(ours.missing) * _importance(position, seat)
            )
            yield Reason(
                Kind.CROWDS, weight * 0.7, stacks, stacks - more, seat, colour=ours.missing[0]
            )


def _pace(position: Position, best: After, other: After) -> Iterator[Reason]:
    ours, theirs = (max(len(kitty.tops) for kitty in each.kitties) for each in (best, other))
    worths = [tuple(kitty.worth for kitty in each.kitties) for each in (best, other)]
    lead, lag = _margin(worths[0], position.you), -_margin(worths[1], position.you)
    if ours > theirs and ours >= _ONE_SHORT - 1 and lead > 0:
        yield Reason(Kind.HASTENS, lead * _urgency(best) * 0.7, ours, theirs, amount=lead)
    if ours < theirs and theirs >= _ONE_SHORT - 1 and lag > 0:
        yield Reason(Kind.SLOWS, lag * _urgency(other) * 0.7, ours, theirs, amount=lag)


def _hands(position: Position, best: After, other: After) -> Iterator[Reason]:
    you = position.you

    def helps(after: After) -> list[Card]:
        return [card for card in after.kept if [COLOUR_OF[card]] == after.kitties[you].missing]

    if (cards := helps(best)) and other.kitties[you].missing and not helps(other):
        stake = _urgency(other) * (sum(best.kitties[you].tops) + 10)
        yield Reason(Kind.KEEPS_COLOUR, stake * 0.8, card=max(cards), colour=COLOUR_OF[max(cards)])

    def ends(_at: After, each: Reply) -> int:
        return _margin(each.outcome.points, you) if each.outcome.points else 0

    def gains(at: After, each: Reply) -> int:
        return 0 if each.outcome.points else _gain(at.kitties, each.move, each.outcome.kitties, you)

    now = [_gain(position.kitties, each.move, each.kitties, you) for each in (best, other)]
    plans = best.follow_ups(), other.follow_ups()
    for kind, worth, share in ((Kind.KEEPS_ENDING, ends, 0.4), (Kind.KEEPS_GAIN, gains, 0.5)):
        if plan := max(plans[0], key=lambda each: worth(best, each), default=None):
            ours, theirs = worth(best, plan), max([0, *(worth(other, each) for each in plans[1])])
            # Playing the same two cards in the other order gains nothing.
            if kind is Kind.KEEPS_ENDING or ours + now[0] > theirs + now[1]:
                yield Reason(kind, share * (ours - theirs), ours, theirs, card=plan.move.card)
