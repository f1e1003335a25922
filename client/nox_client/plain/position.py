"""A table and its cards, as sentences."""

from collections.abc import Iterator, Sequence

from nox_client.language import (
    SEMICOLON,
    CardName,
    Words,
    _,
    commas,
    joined,
    labelled,
    ngettext,
    noted,
)
from nox_client.plain.sheets import settings
from nox_client.session.table import options_of
from nox_client.sheets.forms import option_fields
from nox_client.wording import holdups, labels, narration
from nox_protocol.game.kitty import FULL_KITTY, Kitty
from nox_protocol.wire.events import View

HOSTING = _("You are the host. Type bot to add a bot, and start when everyone is here.")


def hand(view: View) -> Words:
    return _("Your hand: {cards}", cards=_cards(view.hand) if view.hand else _("no cards"))


def your_turn(view: View) -> Words:
    if view.seconds_left is None:
        return joined([_("Your turn."), hand(view)])
    time = labels.of_seconds(round(view.seconds_left))
    return joined([_("Your turn, with {time}.", time=time), hand(view)])


def table(
    view: View, hands: Sequence[tuple[int, ...]] = (), *, turn: bool = True
) -> Iterator[Words]:
    if view.phase == "waiting":
        yield from _waiting_room(view)
        return
    if not view.winners:
        deck = ngettext("{count} card to draw", "{count} cards to draw", view.deck)
        # A puzzle is at no table, and does not know the rounds that led to it.
        counted = view.table or view.rounds or view.turn
        yield (
            _("Round {number}, {deck}", number=len(view.rounds) + 1, deck=deck) if counted else deck
        )
    for seat, kitty in enumerate(view.position().kitties):
        yield _(
            "Seat {number}, {player}: {kitty}",
            number=seat + 1,
            player=_player(view, seat),
            kitty=_kitty(kitty),
        )
        if hands:
            yield _("Holding {cards}", cards=_cards(hands[seat]) if hands[seat] else _("no cards"))
    if view.watchers:
        yield _("Watching: {names}", names=labels.of_watchers(view))
    if view.adjourned:
        yield holdups.tell_adjourned(view)
        yield "" if view.you is None else _("Type resume to go on without them.")
    elif view.paused:
        yield _("The game is paused.")
    elif view.active is not None and turn:
        yours, name = view.active == view.you, view.seats[view.active].name
        yield _("It is your turn.") if yours else _("It is {name}'s turn.", name=name)


def totals(view: View) -> Words:
    ranked = commas(
        joined([narration.holders(view, number).name, str(seat.score)])
        for number, seat in sorted(enumerate(view.seats), key=lambda each: -each[1].score)
    )
    if view.winners:
        return _("Final scores: {scores}", scores=ranked)
    return _("Totals, playing to {target}: {scores}", target=view.target_points, scores=ranked)


def round_summary(view: View) -> Iterator[Words]:
    for seat, kitty in enumerate(narration.final_kitties(view)):
        yield labelled(_player(view, seat), narration.explain_points(kitty, view.rounds[-1][seat]))
    yield totals(view)


def options(view: View) -> list[Words]:
    return settings(option_fields(view, options_of(view)))


def _kitty(kitty: Kitty) -> Words:
    if not kitty.tops:
        return _("empty")
    cards, worth = _cards(kitty.tops), kitty.worth
    told = _("{cards}. Worth {worth}.", cards=cards, worth=worth)
    if kitty.missing:
        colours = narration.colours(kitty.missing)
        told = _(
            "{cards}. Worth {worth}, or {full} with {colours}.",
            cards=cards,
            worth=worth,
            full=sum(kitty.tops),
            colours=colours,
        )
    return joined(
        [told, _("One more stack ends the round.") if len(kitty.tops) == FULL_KITTY - 1 else ""]
    )


def _waiting_room(view: View) -> Iterator[Words]:
    yield _(
        "Table {code}, where {rule}", code=view.table, rule=narration.VARIANT_RULES[view.variant]
    )
    yield joined(options(view), SEMICOLON)
    yield _("Seated: {names}", names=commas(_player(view, seat) for seat in range(len(view.seats))))
    if view.reserved:
        yield _("The rematch starts when everyone is here.")
    elif view.host == view.you:
        yield HOSTING
    else:
        yield _("{name} is the host and will start the game.", name=view.seats[view.host or 0].name)


def _cards(cards: tuple[int, ...]) -> Words:
    return commas(map(CardName, cards))


def _player(view: View, number: int) -> Words:
    seat = view.seats[number]
    note = _("you") if number == view.you else narration.tell_absence(seat)
    name = narration.holders(view, number).name
    return noted(name, note)
