"""Why one move is better than another, in the game's words and with the real cards."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from nox_client.language import (
    ENGLISH,
    Capitalised,
    CardName,
    Percent,
    Who,
    Words,
    _,
    all_of,
    colour_name,
    joined,
    labelled,
)
from nox_client.wording import claims
from nox_client.wording.narration import who
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Hint, View
from nox_protocol.wire.limits import ABOUT_EQUAL

# Two rows of 80 columns, less a label, the margins and what wrapping wastes.
_ROOM = 136
_ROOM_FOR_ODDS = 126
_NAME_CELLS = 12
_LOW_CARD, _HIGH_CARD = 5, 9
_COUNTS = (
    _("no stacks"),
    _("one stack"),
    _("two stacks"),
    _("three stacks"),
    _("four stacks"),
    _("five stacks"),
)


class _Point(NamedTuple):
    """A claim in words."""

    merit: float
    """Roughly in points for the mover. It decides only what is said first."""
    does: Words
    would: Words = ""


def explain(view: View, best: Move, other: Move | None, gap: int | None) -> Words:
    """A sentence or two for `view.you`, the mover. `gap` is in thousandths of a win."""
    tellings = [*_tellings(view, best, None if other == best else other, gap)]
    return next((each for each in tellings if _cells(each) <= _ROOM), tellings[-1])


def explain_hint(view: View, hint: Hint) -> Words:
    # No server is trusted to name a legal alternative.
    other = hint.other if hint.other in view.position().legal_moves() else None
    known = hint.chance is not None and hint.other_chance is not None
    gap = (hint.chance or 0) - (hint.other_chance or 0) if known else None
    said = labelled(_("Hint"), explain(view, hint.move, other, gap))
    if hint.chance is None or _cells(said) > _ROOM_FOR_ODDS:
        return said
    return joined([said, _("Your chance: {chance}.", chance=Percent(hint.chance))])


def _tellings(view: View, best: Move, other: Move | None, gap: int | None) -> Iterator[Words]:
    """From the fullest to the shortest."""
    found = claims.contrast(view.position(), best, other)
    ours, theirs, both = (
        sorted(each, key=lambda claim: -_point(view, claim).merit)
        for each in (found.best, found.other, found.both)
    )
    # With nothing in its favour, a move is told by the least harm that it does.
    reasons = [each for each in ours if _point(view, each).merit > 0][:2] or (ours or both)[:1]
    for threat, count, brief in (
        (found.threat, 2, False),
        (found.threat, 1, False),
        (None, 2, False),
        (None, 1, False),
        (None, 1, True),
    ):
        move = Capitalised(_name(view, best, threat.seat if threat else None))
        does = all_of(_does(view, claim) for claim in reasons[:count])
        rival = "" if other is None else _name(view, other)
        said: Words
        if other is None:
            said = _("{move} {does}.", move=move, does=does)
        elif gap is not None and gap < ABOUT_EQUAL:
            said = _("{move} {does}; {other} is about as good.", move=move, does=does, other=rival)
        elif not ours and not theirs:
            said = _("{move} {does}, and so would {other}.", move=move, does=does, other=rival)
        elif would := _drawback(view, theirs, reasons[0]):
            said = _(
                "{move} {does}; {other} {would}.", move=move, does=does, other=rival, would=would
            )
        elif theirs and not brief:
            said = _(
                "{move} {does}. That beats {other}, which {would}.",
                move=move,
                does=does,
                other=rival,
                would=_point(view, theirs[0]).would,
            )
        else:
            said = _("{move} {does}. That beats {other}.", move=move, does=does, other=rival)
        yield joined([_tell_threat(view, threat) if threat else "", said])


def _does(view: View, claim: claims.Claim) -> Words:
    return _point(view, claim, slight=-_LOW_CARD <= _point(view, claim).merit < 0).does


def _drawback(view: View, others: list[claims.Claim], reason: claims.Claim) -> Words:
    """Empty unless the other move does harm, or less good."""
    if others and (fault := _point(view, others[-1])).merit < 0:
        return fault.would
    if others and (top := _point(view, others[0], slight=True)).merit < _point(view, reason).merit:
        return top.would
    return ""


def _point(view: View, claim: claims.Claim, *, slight: bool = False) -> _Point:
    """`slight` puts an "only" before its amount."""

    def amount(number: int) -> Words:
        return _("only {number}", number=number) if slight else number

    match claim:
        case claims.EndsGame(winners) if winners == (view.you,):
            return _Point(200, _("wins the game"), _("would win the game"))
        case claims.EndsGame(winners) if view.you in winners:
            return _Point(99, _("shares the win"), _("would share the win"))
        case claims.EndsGame(winners):
            names = all_of(who(view, seat) for seat in winners)
            return _Point(
                -200,
                _("loses the game to {names}", names=names),
                _("would lose the game to {names}", names=names),
            )
        case claims.EndsRound(mine, _, theirs) if mine > theirs:
            return _Point(
                mine - theirs,
                _("ends the round with you ahead, {mine} to {theirs}", mine=mine, theirs=theirs),
                _("would end the round only {lead} ahead", lead=mine - theirs)
                if slight
                else _(
                    "would end the round with you ahead, {mine} to {theirs}",
                    mine=mine,
                    theirs=theirs,
                ),
            )
        case claims.EndsRound(0, _, 0):
            return _Point(
                -1,
                _("ends the round before anybody scores"),
                _("would end the round before anybody scores"),
            )
        case claims.EndsRound(mine, rival, theirs):
            score = _(
                "{mine} to {name}'s {theirs}", mine=mine, name=who(view, rival), theirs=theirs
            )
            return _Point(
                mine - theirs - 10,
                _("cuts the round short at {score}", score=score),
                _("would cut the round short at {score}", score=score),
            )
        case claims.Completes(seat, worth) if seat == view.you:
            return _Point(
                20 + worth / 2,
                _("completes your colours for {worth}", worth=worth),
                _("would complete your colours for {worth}", worth=amount(worth)),
            )
        case claims.Completes(_, worth):
            return _Point(
                -20,
                _("completes their colours for {worth}", worth=worth),
                _("would complete their colours for {worth}", worth=worth),
            )
        case claims.TakesColour(colour):
            hue = colour_name(colour)
            return _Point(
                15,
                _("brings you {colour}, a second colour", colour=hue),
                _("would bring you {colour}, a second colour", colour=hue),
            )
        case claims.Shifts(seat, by) if seat == view.you:
            return _Point(by, *_own_shift(claim, amount(abs(by))))
        case claims.Shifts(_, by):
            return _Point(-by, *_their_shift(claim, amount(abs(by))))
        case claims.Waits():
            return _Point(0.6, _("changes no top card"), _("would change no top card"))
        case claims.StopsFinish():
            return _Point(
                15,
                _("blocks the sixth stack by a merge"),
                _("would block the sixth stack by a merge"),
            )
        case claims.BuysTime(stacks):
            return _Point(
                3,
                _("buys time by a merge to {stacks}", stacks=_COUNTS[stacks]),
                _("would buy time by a merge to {stacks}", stacks=_COUNTS[stacks]),
            )
        case claims.OffersSixth(to):
            return _Point(
                -15,
                _("offers {name} the sixth stack", name=who(view, to)),
                _("would offer {name} the sixth stack", name=who(view, to)),
            )
        case claims.Hastens(stacks, lead):
            return _Point(
                min(lead / 3, 8),
                _("makes {stacks} while you are {lead} up", stacks=_COUNTS[stacks], lead=lead),
                _("would make {stacks} while you are {lead} up", stacks=_COUNTS[stacks], lead=lead),
            )
        case claims.Crowds(stacks, lacks):
            count, hue = _COUNTS[stacks], colour_name(lacks)
            return _Point(
                4,
                _("leaves them with {stacks} and no {colour}", stacks=count, colour=hue),
                _("would leave them with {stacks} and no {colour}", stacks=count, colour=hue),
            )
        # The last two are only ever claimed for the best move.
        case claims.AddsNoStack(stacks):
            return _Point(stacks, _("holds the kitty at {stacks}", stacks=_COUNTS[stacks]))
        case claims.Keeps(card, True):
            return _Point(6, _("keeps {card} for your last colour", card=CardName(card)))
        case claims.Keeps(card) if card <= _LOW_CARD:
            return _Point(2, _("keeps {card} to spoil with", card=CardName(card)))
        case claims.Keeps(card):
            merit = card / 3 if card >= _HIGH_CARD else 0.5
            return _Point(merit, _("keeps your {card}", card=CardName(card)))
    assert_never(claim)


def _own_shift(claim: claims.Shifts, n: Words) -> tuple[Words, Words]:
    if claim.scoring and claim.by > 0:
        return _("gains you {n}", n=n), _("would gain you {n}", n=n)
    if claim.scoring:
        return _("costs you {n}", n=n), _("would cost you {n}", n=n)
    if claim.by > 0:
        return _("raises your top cards by {n}", n=n), _("would raise your top cards by {n}", n=n)
    return _("takes {n} off your top cards", n=n), _("would take {n} off your top cards", n=n)


def _their_shift(claim: claims.Shifts, n: Words) -> tuple[Words, Words]:
    if claim.scoring and claim.by > 0:
        return _("gains them {n}", n=n), _("would gain them {n}", n=n)
    if claim.scoring:
        return _("costs them {n}", n=n), _("would cost them {n}", n=n)
    if claim.by > 0:
        return _("raises their top cards by {n}", n=n), _("would raise their top cards by {n}", n=n)
    return _("takes {n} off their top cards", n=n), _("would take {n} off their top cards", n=n)


def _tell_threat(view: View, threat: claims.Threat) -> Words:
    name, lead = who(view, threat.seat), threat.lead
    if not lead:
        return _("{name} has five stacks.", name=name)
    if threat.five_stacks:
        return _("{name} has five stacks and leads by {lead}.", name=name, lead=lead)
    return _("{name} leads by {lead}.", name=name, lead=lead)


def _name(view: View, move: Move, known: int | None = None) -> Words:
    """`known` is a seat that has just been named."""
    card, owner = CardName(move.card), who(view, move.seat)
    if move.onto is None and move.seat == view.you:
        return _("adding {card}", card=card)
    if move.onto is None:
        return _("giving {owner} {card}", owner=owner, card=card)
    top = CardName(move.onto)
    if move.seat == view.you:
        return _("covering your {top} with {card}", top=top, card=card)
    if move.seat == known:
        return _("covering their {top} with {card}", top=top, card=card)
    return _("covering {owner}'s {top} with {card}", owner=owner, top=top, card=card)


def _cells(words: Words) -> int:
    """As the full screen draws it in English, so that every reader gets the same reasons."""
    return sum(
        min(len(part.name), _NAME_CELLS)
        if isinstance(part, Who)
        else len(f" {part.card}" if isinstance(part, CardName) else str(part))
        for part in ENGLISH.parts(words)
    )
