"""The game in words. Each interface decides how the parts of a phrase look."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from nox_client.language import (
    CardName,
    Change,
    Figure,
    Shape,
    Text,
    Who,
    Words,
    You,
    _,
    all_of,
    commas,
    joined,
    labelled,
    noted,
    one_of,
    pgettext,
    shapes,
)
from nox_protocol.game.cards import DECK, Colour
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move, Played
from nox_protocol.game.position import Outcome
from nox_protocol.game.scoring import leaders
from nox_protocol.wire.events import Applicant, SeatView, View

NO_WINNER = _("No winner")
VARIANT_RULES = {"standard": _("every kitty scores"), "harsh": _("only the best kitty scores")}

HOW_TO_PLAY = (
    (
        _("Your turn."),
        _(
            "A kitty is the row of cards that scores for a player. Play a card to any kitty: start "
            "a stack, or cover one of the same colour. Then draw. Equal top cards merge."
        ),
    ),
    (
        _("Worth."),
        _(
            "A kitty that shows all three colours is worth the sum of its top cards; any other is "
            "worth 0. So 0 (18 with {colour}) means that its cards add up to 18, but it lacks "
            "{colour}. Put high cards in yours, and cover other people's with low ones.",
            colour=Shape(Colour.ORANGE),
        ),
    ),
    (
        _("The end."),
        _(
            "A round ends when a kitty has six stacks, or the cards run out. Every kitty scores "
            "its worth, and the game ends when a total reaches the target, usually 150; the "
            "highest wins. In a harsh game only the best kitty scores, usually up to 100."
        ),
    ),
)

REMINDERS: tuple[Words, ...] = (
    _("A kitty needs {colours} to score", colours=shapes(Colour)),
    _("Cover the same colour only"),
    _("Six stacks end the round"),
    _("Equal top cards merge"),
    _("Low cards spoil a kitty"),
)


def as_of(view: View, move: int) -> View:
    """With the names of those who had the seats when move number `move` was made."""
    for number, seat in enumerate(view.seats):
        if then := next((each for each in seat.earlier if move <= each.until), None):
            earlier = seat.earlier[: seat.earlier.index(then)]
            was = replace(seat, name=then.name, bot=then.bot, earlier=earlier)
            you = None if view.you == number and then.name != seat.name else view.you
            seats = (*view.seats[:number], was, *view.seats[number + 1 :])
            view = replace(view, seats=seats, you=you)
    return view


def tell_move(view: View, played: Played, *, stand_in: bool = False) -> Words:
    """`stand_in` says that a bot made it for the seat's person."""
    if played.by != view.you:
        name = who(view, played.by)
        told = _their_move(view, played, _("{name}'s bot", name=name) if stand_in else name)
    else:
        told = _stand_in_move(view, played) if stand_in else _your_move(view, played)
    before, after = played.worth_before, played.worth_after
    if after and not before:
        told = _("{move}, all three colours", move=told)
    elif played.merged:
        told = _("{move}, a merge", move=told)
    return told if before == after else labelled(told, Change(before, after))


def _their_move(view: View, played: Played, name: Words) -> Text:
    owner, card = who(view, played.seat), CardName(played.card)
    if played.onto is None:
        if played.seat == played.by:
            return _("{name} added {card}", name=name, card=card)
        if played.seat == view.you:
            return _("{name} gave you {card}", name=name, card=card)
        return _("{name} gave {owner} {card}", name=name, owner=owner, card=card)
    top = CardName(played.onto)
    if played.seat == played.by:
        return _("{name} put {card} on their own {top}", name=name, card=card, top=top)
    if played.seat == view.you:
        return _("{name} put {card} on your {top}", name=name, card=card, top=top)
    return _("{name} put {card} on {owner}'s {top}", name=name, card=card, owner=owner, top=top)


def _your_move(view: View, played: Played) -> Text:
    you, owner, card = You(played.by), who(view, played.seat), CardName(played.card)
    if played.onto is None:
        if played.seat == played.by:
            return _("{you} added {card}", you=you, card=card)
        return _("{you} gave {owner} {card}", you=you, owner=owner, card=card)
    top = CardName(played.onto)
    if played.seat == played.by:
        return _("{you} put {card} on your {top}", you=you, card=card, top=top)
    return _("{you} put {card} on {owner}'s {top}", you=you, card=card, owner=owner, top=top)


def _stand_in_move(view: View, played: Played) -> Text:
    owner, card = who(view, played.seat), CardName(played.card)
    if played.onto is None:
        if played.seat == played.by:
            return _("A bot added {card} for you", card=card)
        return _("A bot gave {owner} {card} for you", owner=owner, card=card)
    top = CardName(played.onto)
    if played.seat == played.by:
        return _("A bot put {card} on your {top} for you", card=card, top=top)
    return _("A bot put {card} on {owner}'s {top} for you", card=card, owner=owner, top=top)


def name_move(view: View, move: Move) -> Words:
    owner, card = who(view, move.seat), CardName(move.card)
    if move.onto is None:
        if move.seat == view.you:
            return _("{card} starts a stack in your kitty", card=card)
        return _("{card} starts a stack in {owner}'s kitty", card=card, owner=owner)
    if move.seat == view.you:
        return _("{card} covers your {top}", card=card, top=CardName(move.onto))
    return _("{card} covers {owner}'s {top}", card=card, owner=owner, top=CardName(move.onto))


def foretell_move(view: View, move: Move, outcome: Outcome) -> tuple[Words, Words]:
    """What a move would do to its kitty, and what else would follow."""
    before, after = Kitty.of(view.seats[move.seat].kitty), outcome.kitties[move.seat]
    action = name_move(view, move)
    if outcome.merged:
        action = _("{move} and the {number}s merge", move=action, number=move.card)
    effect = labelled(action, Change(before.worth, after.worth))
    if after.missing:
        effect = _("{effect}, needs {colours}", effect=effect, colours=colours(after.missing))
    if outcome.points is None:
        return effect, ""
    if outcome.winners:
        return effect, _("Ends the game: {result}", result=tell_winners(view, outcome.winners))
    gains = commas(
        (_("you") if seat == view.you else who(view, seat), f" +{outcome.points[seat]}")
        for seat in sorted(range(len(view.seats)), key=lambda seat: seat != view.you)
    )
    return effect, _("Ends the round: {gains}", gains=gains)


def tell_worth(kitty: Kitty) -> Words:
    """An incomplete kitty says what it is waiting for."""
    worth = Figure(kitty.worth)
    if kitty.worth or not kitty.tops:
        return worth
    return _(
        "{worth} ({sum} with {colours})",
        worth=worth,
        sum=sum(kitty.tops),
        colours=shapes(kitty.missing),
    )


def unseen_cards(view: View) -> Counter[int]:
    """How many of each number are in the deck or in other people's hands."""
    played = (card for seat in view.seats for stack in seat.kitty for card in stack)
    return Counter(DECK) - Counter([*played, *view.hand])


def final_kitties(view: View) -> list[Kitty]:
    return [Kitty.of(stacks) for stacks in view.ending.kitties] if view.ending else []


def tell_round_end(view: View) -> Words:
    number = len(view.rounds)
    full = next((seat for seat, kitty in enumerate(final_kitties(view)) if kitty.full), None)
    if full is None:
        return _("Round {round} is over: every card has been played", round=number)
    if full == view.you:
        return _("Round {round} is over: your kitty reached six stacks", round=number)
    return _(
        "Round {round} is over: {owner}'s kitty reached six stacks",
        round=number,
        owner=who(view, full),
    )


def explain_points(kitty: Kitty, points: int) -> Words:
    if not kitty.tops:
        return labelled(_("no cards"), Figure(0))
    if kitty.missing:
        return labelled(_("no {colours}", colours=one_of(shapes(kitty.missing))), Figure(0))
    if points != kitty.worth:
        return labelled(_("{worth} is not the best", worth=kitty.worth), Figure(0))
    return (joined(kitty.tops, "+"), " = ", Figure(points))


def victors(view: View) -> tuple[int, ...]:
    """The seats for which a finished game counts as a win."""
    earned = [seat.credited != () for seat in view.seats]
    if view.tournament is None or not view.winners:
        return tuple(seat for seat in view.winners if earned[seat])
    return leaders([seat.score * own for seat, own in zip(view.seats, earned, strict=True)])


def tell_result(view: View) -> Words:
    return tell_winners(view, won) if (won := victors(view)) else NO_WINNER


def tell_winners(view: View, winners: Sequence[int]) -> Words:
    others = [holders(view, seat) for seat in winners if seat != view.you]
    if view.you is not None and view.you in winners:
        you = You(view.you)
        if not others:
            return _("{you} win", you=you)
        return _("{you} share the win with {names}", you=you, names=all_of(others))
    names = all_of(others)
    if len(winners) == 1:
        return _("{name} wins", name=names)
    return _("{names} share the win", names=names)


def tell_absence(seat: SeatView) -> Words:
    """Empty for a person who is there."""
    if seat.connected and not seat.stand_in:
        return _("program") if seat.program else ""
    if seat.connected:
        how = pgettext("absence", "idle")
    elif seat.removed:
        how = pgettext("absence", "removed")
    else:
        how = pgettext("absence", "left") if seat.away == "left" else pgettext("absence", "dropped")
    return _("{absence}, bot plays", absence=how) if seat.stand_in else how


def tell_applicant(view: View, applicant: Applicant) -> Words:
    return _(
        "{name} asks for {owner}'s seat.", name=Who(applicant.name), owner=who(view, applicant.seat)
    )


def tell_wins(view: View) -> Words:
    tally = sorted((view.wins or {}).items(), key=lambda each: -each[1])
    wins = commas(noted(named(view, name), str(count)) for name, count in tally)
    return _("Wins tonight: {wins}", wins=wins)


def colours(missing: Iterable[Colour]) -> Words:
    return all_of(shapes(missing))


def who(view: View, seat: int) -> Who:
    return Who(view.seats[seat].name, seat)


def holders(view: View, seat: int) -> Who:
    """All who have had the seat, for wherever its score is shown."""
    names = (each.name for each in view.seats[seat].earlier)
    return Who(together(*names, view.seats[seat].name), seat)


def together(*names: str) -> str:
    return "/".join(dict.fromkeys(names))


def named(view: View | None, name: str) -> Who:
    """With their seat, if they have one."""
    names = [seat.name for seat in view.seats] if view else []
    return Who(name, names.index(name) if name in names else None)
