"""Why one move is better than another, in the game's words and with the real cards."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import assert_never

from nox_client.language import (
    Capitalised,
    CardName,
    Percent,
    Words,
    _,
    colour_name,
    joined,
    labelled,
    ngettext,
)
from nox_client.wording.narration import who
from nox_client.wording.reasons import Kind, Reason, reasons
from nox_protocol.game.cards import Colour
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.game.puzzle import effect_of
from nox_protocol.wire.archive import Candidate
from nox_protocol.wire.events import Hint, View
from nox_protocol.wire.limits import ABOUT_EQUAL, CANDIDATES

_EARLY_STACKS = 3


@lru_cache(maxsize=256)
def main_reason(position: Position, best: Move, other: Move) -> Reason | None:
    return next(iter(reasons(position, best, other)), None)


def explain(view: View, best: Move, other: Move | None, gap: int | None) -> Words:
    """A sentence or two for `view.you`, the mover. `gap` is in thousandths of a win."""
    position, name = view.position(), Capitalised(name_of(view, best))
    if other is None or other == best:
        return _("{best} is the best move.", best=name)
    rival, found = name_of(view, other), main_reason(position, best, other)
    if gap is not None and gap < ABOUT_EQUAL:
        return _("{best} is best, and {other} is about as good.", best=name, other=rival)
    if found is None:
        return _("{best} is better than {other}, but for no simple reason.", best=name, other=rival)
    return joined(_sentences(view, found, best, other))


def explain_hint(view: View, hint: Hint) -> Words:
    # No server is trusted to name a legal alternative.
    other = hint.other if hint.other in view.position().legal_moves() else None
    known = hint.chance is not None and hint.other_chance is not None
    gap = (hint.chance or 0) - (hint.other_chance or 0) if known else None
    return labelled(_("Hint"), explain(view, hint.move, other, gap))


def leading(view: View, candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """The first few that are legal and really differ."""
    position, found = view.position(), dict[object, Candidate]()
    legal = position.legal_moves()
    for each in candidates:
        if len(found) < CANDIDATES and each.move in legal:
            found.setdefault(effect_of(position, each.move), each)
    return tuple(found.values())


def of_candidate(view: View, candidate: Candidate) -> Words:
    return joined([Percent(candidate.chance, 1), name_of(view, candidate.move)])


def name_of(view: View, move: Move) -> Words:
    """It stands as a sentence's subject, and after "after", in the same form."""
    card, owner = CardName(move.card), who(view, move.seat)
    if move.onto is None and move.seat == view.you:
        return _("adding {card}", card=card)
    if move.onto is None:
        return _("giving {owner} {card}", owner=owner, card=card)
    top = CardName(move.onto)
    if move.seat == view.you:
        return _("covering your {top} with {card}", top=top, card=card)
    return _("covering {owner}'s {top} with {card}", owner=owner, top=top, card=card)


def _sentences(view: View, reason: Reason, best_move: Move, other_move: Move) -> Iterator[Words]:
    position, you, kind = view.position(), view.you or 0, reason.kind
    ours, theirs = position.outcome(best_move), position.outcome(other_move)
    better, worse = name_of(view, best_move), name_of(view, other_move)
    best, other, name = Capitalised(better), Capitalised(worse), who(view, reason.seat)
    a, b, amount, card = int(reason.best), int(reason.other), reason.amount, CardName(reason.card)
    colour = colour_name(reason.colour or Colour.BLUE)
    match kind:
        case Kind.WINS if amount == 1:
            yield _("{best} wins the game.", best=best)
        case Kind.WINS:
            yield _("{best} shares the win.", best=best)
        case Kind.LOSES:
            yield _("{other} would lose the game to {name}.", other=other, name=name)
            yield _("{best} keeps it going.", best=best)
        case Kind.SCORES | Kind.CUTS_LOSSES:
            assert ours.points is not None
            mine, best_rival = ours.points[you], ours.points[reason.seat]
            yield _(
                "{best} ends the round at {mine} to {theirs}.",
                best=best,
                mine=mine,
                theirs=best_rival,
            )
            if theirs.points:
                mine, best_rival = theirs.points[you], theirs.points[you] - b
                yield _(
                    "{other} would end it at {mine} to {theirs}.",
                    other=other,
                    mine=mine,
                    theirs=best_rival,
                )
            elif kind is Kind.CUTS_LOSSES:
                yield _(
                    "After {other} your top cards would be {points} behind.", other=worse, points=-b
                )
            else:
                yield _("{other} would leave the round open.", other=other)
        case Kind.CUTS_SHORT:
            assert theirs.points is not None
            mine, best_rival = theirs.points[you], theirs.points[reason.seat]
            yield _(
                "{other} would end the round at {mine} to {name}'s {theirs}.",
                other=other,
                mine=mine,
                name=name,
                theirs=best_rival,
            )
            yield _("{best} keeps it going.", best=best)
        case Kind.TOO_LITTLE:
            yield _("{other} would end the round only {lead} ahead.", other=other, lead=b)
            yield _("After {best} your top cards lead by {lead}.", best=better, lead=a)
        case Kind.STAYS_BEHIND:
            yield _(
                "{other} would end the round with you still {points} behind {name}.",
                other=other,
                points=amount,
                name=name,
            )
            yield _("{best} keeps it going.", best=best)
        case Kind.CAN_WIN | Kind.CAN_BLANK | Kind.CAN_END | Kind.CAN_SPOIL:
            yield _threat(reason, worse, name)
            if reason.best:
                yield _(
                    "After {best} that chance is {chance}.",
                    best=better,
                    chance=_chance(reason.best),
                )
            else:
                yield _("{best} rules that out.", best=best)
        case Kind.GAINS:
            yield from (_gain(view, best_move, a), _lesser_gain(view, other_move, b))
            if len(ours.kitties[you].missing) > len(theirs.kitties[you].missing) and (
                max(len(kitty.tops) for kitty in ours.kitties) <= _EARLY_STACKS
            ):
                yield _("Colours can wait.")
        case Kind.OWN_POINTS:
            yield _("{best} gains you {points} on every rival.", best=best, points=a)
            yield _("{other} would hurt only {name}.", other=other, name=name)
        case Kind.HITS_LEADER:
            yield _(
                "{best} takes {points} off {name}, your strongest rival.",
                best=best,
                points=a,
                name=name,
            )
            yield _("{other} would not.", other=other)
        case Kind.COLOURS if ours.kitties[you].worth:
            yield _(
                "{best} completes your colours, for {worth}.",
                best=best,
                worth=ours.kitties[you].worth,
            )
            yield _("After {other} your kitty is still worth 0.", other=worse)
        case Kind.COLOURS:
            yield _("{best} brings you a colour that you lack: {colour}.", best=best, colour=colour)
            yield _("{other} would not.", other=other)
        case Kind.DENIES_COLOUR:
            yield _(
                "{other} would give {name} a colour that they lack: {colour}.",
                other=other,
                name=name,
                colour=colour,
            )
            yield _("{best} does not.", best=best)
        case Kind.CROWDS:
            yield ngettext(
                "{best} leaves {name} with {count} stack and no {colour}.",
                "{best} leaves {name} with {count} stacks and no {colour}.",
                a,
                best=best,
                name=name,
                colour=colour,
            )
            yield _("{other} would leave them more room.", other=other)
        case Kind.KEEPS_ROOM:
            yield ngettext(
                "{other} would leave you with {count} stack and no {colour}.",
                "{other} would leave you with {count} stacks and no {colour}.",
                b,
                other=other,
                colour=colour,
            )
            yield _("{best} leaves you more room.", best=best)
        case Kind.HASTENS:
            yield _(
                "{best} brings the round's end nearer while you are {lead} ahead.",
                best=best,
                lead=amount,
            )
            yield _("{other} would not.", other=other)
        case Kind.SLOWS:
            yield _(
                "After {other} the round can end soon, with you {points} behind.",
                other=worse,
                points=amount,
            )
            yield _("{best} gives you more time.", best=best)
        case Kind.KEEPS_COLOUR:
            yield _("{best} keeps {card} for your last colour.", best=best, card=card)
            yield _("After {other} you hold no card that completes your kitty.", other=worse)
        case Kind.KEEPS_ENDING:
            yield _(
                "After {best}, your {card} threatens to end the round {lead} ahead.",
                best=better,
                card=card,
                lead=a,
            )
            yield (
                _("After {other}, only {lead} ahead.", other=worse, lead=b)
                if b
                else _("{other} sets up no such threat.", other=other)
            )
        case Kind.KEEPS_GAIN:
            yield _(
                "After {best}, your {card} can gain {points} next.",
                best=better,
                card=card,
                points=a,
            )
            yield _(
                "After {other}, the cards that you keep gain {points} at most.",
                other=worse,
                points=b,
            )
        case _:
            assert_never(kind)


def _chance(chance: float) -> Percent:
    """Only what is certain reads as 0% or 100%."""
    return Percent(1000 if chance == 1 else min(max(1000 * chance, 10), 990))


def _threat(reason: Reason, other: Words, name: Words) -> Words:
    chance, points = _chance(reason.other), reason.amount
    if reason.kind is Kind.CAN_WIN:
        return _(
            "After {other}, {name} may hold a card that wins the game ({chance}).",
            other=other,
            name=name,
            chance=chance,
        )
    if reason.kind is Kind.CAN_BLANK:
        return _(
            "After {other}, {name} may end the round with {points} or more to your 0 ({chance}).",
            other=other,
            name=name,
            points=points,
            chance=chance,
        )
    if reason.kind is Kind.CAN_END:
        return _(
            "After {other}, {name} may end the round {points} or more ahead of you ({chance}).",
            other=other,
            name=name,
            points=points,
            chance=chance,
        )
    return _(
        "After {other}, {name} may take {points} or more off your top cards ({chance}).",
        other=other,
        name=name,
        points=points,
        chance=chance,
    )


def _gain(view: View, move: Move, gain: int) -> Words:
    best, name = Capitalised(name_of(view, move)), who(view, move.seat)
    if not gain:
        return _("{best} changes no top card.", best=best)
    if move.seat == view.you and gain > 0:
        return _("{best} raises your top cards by {points}.", best=best, points=gain)
    if move.seat == view.you:
        return _("{best} costs you only {points}.", best=best, points=-gain)
    if gain > 0:
        return _("{best} takes {points} off their top cards.", best=best, points=gain)
    return _("{best} gives {name} only {points}.", best=best, name=name, points=-gain)


def _lesser_gain(view: View, move: Move, gain: int) -> Words:
    other = Capitalised(name_of(view, move))
    if not gain:
        return _("{other} would change no top card.", other=other)
    if move.seat == view.you and gain > 0:
        return _("{other} would gain you only {points}.", other=other, points=gain)
    if move.seat == view.you:
        return _("{other} would cost you {points}.", other=other, points=-gain)
    if gain > 0:
        return _("{other} would cost them only {points}.", other=other, points=gain)
    return _("{other} would raise their top cards by {points}.", other=other, points=-gain)
