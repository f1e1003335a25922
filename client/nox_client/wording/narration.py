"""The game in words. Each interface decides how the parts of a phrase look."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nox_protocol.game.cards import DECK, Colour
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move, Played
from nox_protocol.game.position import Outcome
from nox_protocol.wire.events import Applicant, SeatView, View


class Who(NamedTuple):
    name: str
    seat: int | None = None


class CardName(NamedTuple):
    card: int


class Figure(NamedTuple):
    """A number that should stand out."""

    value: int


class Change(NamedTuple):
    """Of a kitty's worth."""

    before: int
    after: int


Part = str | Who | CardName | Figure | Change | Colour
Phrase = tuple[Part, ...]

VARIANT_RULES = {"standard": "every kitty scores", "harsh": "only the best kitty scores"}

HOW_TO_PLAY = (
    (
        "Your turn.",
        "Play one card to any kitty, yours or another's: start a new stack, or cover a stack "
        "of the same colour. Then you draw. Two stacks with the same number on top merge.",
    ),
    (
        "Worth.",
        "A kitty that shows all three colours is worth the sum of its top cards; any other is "
        "worth 0. So put high cards in yours, and cover other people's with low ones.",
    ),
    (
        "The end.",
        "A round ends when a kitty has six stacks, or the cards run out. Every kitty scores its "
        "worth, and the game ends when a total reaches the target, usually 150; the highest "
        "wins. In a harsh game only the best kitty scores, usually up to 100.",
    ),
)

REMINDERS: tuple[Phrase, ...] = (
    ("A kitty needs ", *Colour, " to score"),
    ("Cover the same colour only",),
    ("Six stacks end the round",),
    ("Equal top cards merge",),
    ("Low cards spoil a kitty",),
)


def tell_move(view: View, move: Played) -> Phrase:
    mover, card = _subject(view, move.by), CardName(move.card)
    own = move.seat == move.by
    action: Phrase
    if move.onto is not None:
        owner = ("their own",) if own and move.by != view.you else possessive(view, move.seat)
        action = (mover, " put ", card, " on ", *owner, " ", CardName(move.onto))
    elif own:
        action = (mover, " added ", card)
    else:
        action = (mover, " gave ", _object(view, move.seat), " ", card)
    merge = (", a merge",) if move.merged else ()
    if move.worth_before == move.worth_after:
        return (*action, *merge)
    if not move.worth_before:
        merge = (", all three colours",)
    return (*action, *merge, ": ", Change(move.worth_before, move.worth_after))


def name_move(view: View, move: Move) -> Phrase:
    owner, card = possessive(view, move.seat), CardName(move.card)
    if move.onto is None:
        return (card, " starts a stack in ", *owner, " kitty")
    return (card, " covers ", *owner, " ", CardName(move.onto))


def foretell_move(view: View, move: Move, outcome: Outcome) -> tuple[Phrase, Phrase]:
    """What a move would do to its kitty, and what else would follow."""
    before, after = Kitty.of(view.seats[move.seat].kitty), outcome.kitties[move.seat]
    action = name_move(view, move)
    merge = (f" and the {move.card}s merge",) if outcome.merged else ()
    needs = (", needs ", *colours(after.missing)) if after.missing else ()
    effect = (*action, *merge, ": ", Change(before.worth, after.worth), *needs)
    if outcome.points is None:
        return effect, ()
    if outcome.winners:
        return effect, ("Ends the game: ", *tell_winners(view, outcome.winners))
    order = sorted(range(len(view.seats)), key=lambda seat: seat != view.you)
    gains = [(_object(view, seat), f" +{outcome.points[seat]}") for seat in order]
    return effect, ("Ends the round: ", *joined(gains, ", "))


def tell_worth(kitty: Kitty) -> Phrase:
    """An incomplete kitty says what it is waiting for."""
    if kitty.worth or not kitty.tops:
        return (Figure(kitty.worth),)
    return (Figure(0), f" ({sum(kitty.tops)} with ", *kitty.missing, ")")


def unseen_cards(view: View) -> Counter[int]:
    """How many of each number are in the deck or in other people's hands."""
    played = (card for seat in view.seats for stack in seat.kitty for card in stack)
    return Counter(DECK) - Counter([*played, *view.hand])


def final_kitties(view: View) -> list[Kitty]:
    return [Kitty.of(stacks) for stacks in view.ending.kitties] if view.ending else []


def tell_round_end(view: View) -> Phrase:
    title = f"Round {len(view.rounds)} is over: "
    for seat, kitty in enumerate(final_kitties(view)):
        if kitty.full:
            return (title, *possessive(view, seat), " kitty reached six stacks")
    return (title, "every card has been played")


def explain_points(kitty: Kitty, points: int) -> Phrase:
    if not kitty.tops:
        return ("no cards: ", Figure(0))
    if kitty.missing:
        return ("no ", *colours(kitty.missing, " or "), ": ", Figure(0))
    if points != kitty.worth:
        return (f"{kitty.worth} is not the best: ", Figure(0))
    return (f"{'+'.join(map(str, kitty.tops))} = ", Figure(points))


def tell_winners(view: View, winners: Sequence[int]) -> Phrase:
    if len(winners) > 1:
        return (*joined([(_subject(view, seat),) for seat in winners], " and "), " share the win")
    return (_subject(view, winners[0]), " win" if winners[0] == view.you else " wins")


def tell_absence(seat: SeatView) -> str:
    """Empty for somebody who is there."""
    if seat.connected:
        return "idle, bot plays" * seat.stand_in
    how = "removed" if seat.removed else "left" if seat.away == "left" else "dropped"
    return f"{how}, bot plays" if seat.stand_in else how


def tell_applicant(view: View, applicant: Applicant) -> Phrase:
    return (Who(applicant.name), " asks for ", who(view, applicant.seat), "'s seat")


def tell_wins(view: View) -> Phrase:
    tally = sorted((view.wins or {}).items(), key=lambda each: -each[1])
    return (
        "Wins tonight: ",
        *joined([(named(view, name), f" {wins}") for name, wins in tally], ", "),
    )


def colours(missing: Iterable[Colour], separator: str = " and ") -> Phrase:
    return joined([(colour,) for colour in missing], separator)


def joined(phrases: Iterable[Phrase], separator: str) -> Phrase:
    return tuple(part for phrase in phrases for part in (separator, *phrase))[1:]


def who(view: View, seat: int) -> Who:
    return Who(view.seats[seat].name, seat)


def named(view: View | None, name: str) -> Who:
    """With their seat, if they have one."""
    names = [seat.name for seat in view.seats] if view else []
    return Who(name, names.index(name) if name in names else None)


def _subject(view: View, seat: int) -> Part:
    return Who("You", seat) if seat == view.you else who(view, seat)


def _object(view: View, seat: int) -> Part:
    return "you" if seat == view.you else who(view, seat)


def possessive(view: View, seat: int) -> Phrase:
    return ("your",) if seat == view.you else (who(view, seat), "'s")
