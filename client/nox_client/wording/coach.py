"""Why one move is better than another, in the game's words and with the real cards."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from nox_client.wording import claims
from nox_client.wording.narration import CardName, Phrase, Who, joined, possessive, who
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Hint, View
from nox_protocol.wire.limits import ABOUT_EQUAL

# Two rows of 80 columns, less a label, the margins and what wrapping wastes.
_ROOM = 136
_ROOM_FOR_ODDS = 126
_NAME_CELLS = 12
_LOW_CARD, _HIGH_CARD = 5, 9
_COUNTS = ("no stacks", "one stack", "two stacks", "three stacks", "four stacks", "five stacks")


class _Point(NamedTuple):
    """A claim in words."""

    merit: float
    """Roughly in points for the mover. It decides only what is said first."""
    verb: str
    rest: Phrase
    belittled: Phrase = ()
    """`rest` with an "only", if it has an amount."""


def explain(view: View, best: Move, other: Move | None, gap: int | None) -> Phrase:
    """A sentence or two for `view.you`, the mover. `gap` is in thousandths of a win."""
    tellings = [*_tellings(view, best, None if other == best else other, gap)]
    return next((each for each in tellings if _cells(each) <= _ROOM), tellings[-1])


def explain_hint(view: View, hint: Hint) -> Phrase:
    # An older server names no alternative, and no server is trusted to name a legal one.
    other = hint.other if hint.other in view.position().legal_moves() else None
    known = hint.chance is not None and hint.other_chance is not None
    gap = (hint.chance or 0) - (hint.other_chance or 0) if known else None
    said = ("Hint: ", *explain(view, hint.move, other, gap))
    if hint.chance is None or _cells(said) > _ROOM_FOR_ODDS:
        return said
    return (*said, f" Your chance: {hint.chance / 10:.0f}%.")


def _tellings(view: View, best: Move, other: Move | None, gap: int | None) -> Iterator[Phrase]:
    """From the fullest to the shortest."""
    found = claims.contrast(view.position(), best, other)
    ours, theirs, both = (
        sorted((_point(view, claim) for claim in each), key=lambda point: -point.merit)
        for each in (found.best, found.other, found.both)
    )
    # With nothing in its favour, a move is told by the least harm that it does.
    reasons = [point for point in ours if point.merit > 0][:2] or (ours or both)[:1]
    threat = _tell_threat(view, found.threat) if found.threat else ()
    for opening, count, brief in (
        (threat, 2, 0),
        (threat, 1, 0),
        ((), 2, 0),
        ((), 1, 0),
        ((), 1, 1),
    ):
        clauses = joined(map(_does, reasons[:count]), " and ")
        known = found.threat.seat if found.threat and opening else None
        said = (*opening, *_capital(_name(view, best, known)), " ", *clauses)
        if other is None:
            yield (*said, ".")
        elif gap is not None and gap < ABOUT_EQUAL:
            yield (*said, "; ", *_name(view, other), " is about as good.")
        elif not ours and not theirs:
            yield (*said, ", and so would ", *_name(view, other), ".")
        else:
            yield (*said, *_against(_name(view, other), theirs, reasons[0], brief=bool(brief)))


def _does(point: _Point) -> Phrase:
    slight = -_LOW_CARD <= point.merit < 0 and point.belittled
    return (f"{point.verb}s ", *(point.belittled if slight else point.rest))


def _against(name: Phrase, points: list[_Point], reason: _Point, *, brief: bool) -> Phrase:
    if points and (fault := points[-1]).merit < 0:
        return ("; ", *name, f" would {fault.verb} ", *fault.rest, ".")
    if points and (top := points[0]).merit < reason.merit:
        return ("; ", *name, f" would {top.verb} ", *(top.belittled or top.rest), ".")
    lure = (f", which would {points[0].verb} ", *points[0].rest) if points and not brief else ()
    return (". That beats ", *name, *lure, ".")


def _point(view: View, claim: claims.Claim) -> _Point:
    match claim:
        case claims.EndsGame(winners) if view.you in winners:
            alone = len(winners) == 1
            return _Point(200, "win", ("the game",)) if alone else _Point(99, "share", ("the win",))
        case claims.EndsGame(winners):
            names = joined([(who(view, seat),) for seat in winners], " and ")
            return _Point(-200, "lose", ("the game to ", *names))
        case claims.EndsRound(mine, _, theirs) if mine > theirs:
            ahead = (f"the round with you ahead, {mine} to {theirs}",)
            return _Point(mine - theirs, "end", ahead, (f"the round only {mine - theirs} ahead",))
        case claims.EndsRound(0, _, 0):
            return _Point(-1, "end", ("the round before anybody scores",))
        case claims.EndsRound(mine, rival, theirs):
            score = (f"the round short at {mine} to ", *possessive(view, rival), f" {theirs}")
            return _Point(mine - theirs - 10, "cut", score)
        case claims.Completes(seat, worth) if seat == view.you:
            text = "your colours for {}"
            full, slight = text.format(worth), text.format(f"only {worth}")
            return _Point(20 + worth / 2, "complete", (full,), (slight,))
        case claims.Completes(_, worth):
            return _Point(-20, "complete", (f"their colours for {worth}",))
        case claims.TakesColour(colour):
            return _Point(15, "bring", (f"you {colour}, a second colour",))
        case claims.Shifts():
            return _shift(claim, own=claim.seat == view.you)
        case claims.Waits():
            return _Point(0.6, "change", ("no top card",))
        case claims.StopsFinish():
            return _Point(15, "block", ("the sixth stack by a merge",))
        case claims.BuysTime(stacks):
            return _Point(3, "buy", (f"time by a merge to {_COUNTS[stacks]}",))
        case claims.OffersSixth(to):
            return _Point(-15, "offer", (who(view, to), " the sixth stack"))
        case claims.Hastens(stacks, lead):
            return _Point(min(lead / 3, 8), "make", (f"{_COUNTS[stacks]} while you are {lead} up",))
        case claims.Crowds(stacks, lacks):
            return _Point(4, "leave", (f"them with {_COUNTS[stacks]} and no {lacks}",))
        case claims.AddsNoStack(stacks):
            return _Point(stacks, "hold", (f"the kitty at {_COUNTS[stacks]}",))
        case claims.Keeps(card, True):
            return _Point(6, "keep", (CardName(card), " for your last colour"))
        case claims.Keeps(card) if card <= _LOW_CARD:
            return _Point(2, "keep", (CardName(card), " to spoil with"))
        case claims.Keeps(card):
            return _Point(
                card / 3 if card >= _HIGH_CARD else 0.5, "keep", ("your ", CardName(card))
            )
    assert_never(claim)


def _shift(claim: claims.Shifts, *, own: bool) -> _Point:
    whose, whom = ("your", "you") if own else ("their", "them")
    if claim.scoring:
        verb, text = "gain" if claim.by > 0 else "cost", f"{whom} {{}}"
    elif claim.by > 0:
        verb, text = "raise", f"{whose} top cards by {{}}"
    else:
        verb, text = "take", f"{{}} off {whose} top cards"
    amount, merit = abs(claim.by), claim.by if own else -claim.by
    return _Point(merit, verb, (text.format(amount),), (text.format(f"only {amount}"),))


def _tell_threat(view: View, threat: claims.Threat) -> Phrase:
    facts = ["has five stacks"] * threat.five_stacks + [f"leads by {threat.lead}"] * bool(
        threat.lead
    )
    return (who(view, threat.seat), f" {' and '.join(facts)}. ")


def _name(view: View, move: Move, known: int | None = None) -> Phrase:
    """`known` is a seat that has just been named."""
    card = CardName(move.card)
    owner = ("their",) if move.seat == known else possessive(view, move.seat)
    if move.onto is not None:
        return ("covering ", *owner, " ", CardName(move.onto), " with ", card)
    if move.seat == view.you:
        return ("adding ", card)
    return ("giving ", who(view, move.seat), " ", card)


def _capital(name: Phrase) -> Phrase:
    return (str(name[0]).capitalize(), *name[1:])


def _cells(phrase: Phrase) -> int:
    """As the full screen draws it."""
    return sum(
        min(len(part.name), _NAME_CELLS)
        if isinstance(part, Who)
        else len(f" {part.card}" if isinstance(part, CardName) else str(part))
        for part in phrase
    )
