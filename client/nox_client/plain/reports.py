"""The answers to `hand`, `table`, `scores` and the like."""

from collections.abc import Iterator, Sequence

from nox_client.session.listings import Listings
from nox_client.wording import labels, narration
from nox_client.wording.narration import CardName, Phrase, joined
from nox_protocol.game.cards import NUMBERS
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.wire.events import View


def hand(view: View) -> Phrase:
    return ("Your hand: ", *(_cards(view.hand) or ("no cards",)))


def table(view: View, hands: Sequence[tuple[int, ...]] | None = None) -> Iterator[Phrase]:
    if view.phase == "waiting":
        yield from waiting_room(view)
        return
    if not view.winners:
        yield (f"Round {len(view.rounds) + 1}, {view.deck} cards to draw",)
    for number, kitty in enumerate(view.position().kitties):
        needs = (
            (f", or {sum(kitty.tops)} with ", *narration.colours(kitty.missing))
            if kitty.missing
            else ()
        )
        warning = ". One more stack ends the round" if len(kitty.tops) == FULL_KITTY - 1 else ""
        cards = (
            (*_cards(kitty.tops), f". Worth {kitty.worth}", *needs) if kitty.tops else ("empty",)
        )
        yield (f"Seat {number + 1}, {_player(view, number)}: ", *cards, warning)
        if hands is not None:
            yield ("Holding ", *(_cards(hands[number]) or ("nothing",)))
    if view.watchers:
        yield (f"Watching: {', '.join(view.watchers)}",)
    if view.active is not None:
        yield ("It is ", *narration.possessive(view, view.active), " turn")


def stacks(view: View) -> Iterator[Phrase]:
    for number, seat in enumerate(view.seats):
        piles = [joined([(CardName(card),) for card in reversed(s)], " on ") for s in seat.kitty]
        yield (f"{_player(view, number)}: ", *(joined(piles, "; ") or ("empty",)))


def unseen(view: View) -> Iterator[Phrase]:
    left = narration.unseen_cards(view)
    for colour, cards in NUMBERS.items():
        yield (f"Unseen {colour}: {', '.join(f'{left[card]} of the {card}' for card in cards)}",)


def scores(view: View) -> Iterator[Phrase]:
    for number, points in enumerate(view.rounds, start=1):
        gains = (f"{seat.name} {gain}" for seat, gain in zip(view.seats, points, strict=True))
        yield (f"Round {number}: {', '.join(gains)}",)
    yield totals(view)


def totals(view: View) -> Phrase:
    ranked = sorted(view.seats, key=lambda seat: -seat.score)
    title = "Final scores" if view.winners else f"Totals, playing to {view.target_points}"
    return (f"{title}: {', '.join(f'{seat.name} {seat.score}' for seat in ranked)}",)


def round_summary(view: View) -> Iterator[Phrase]:
    for number, kitty in enumerate(narration.final_kitties(view)):
        points = narration.explain_points(kitty, view.rounds[-1][number])
        yield (f"{_player(view, number)}: ", *points)
    yield totals(view)


def waiting_room(view: View) -> Iterator[Phrase]:
    yield (f"Table {view.table}, where {narration.VARIANT_RULES[view.variant]}",)
    yield ("; ".join(f"{name}: {value}" for name, value in labels.of_options(view).items()),)
    seated = ", ".join(_player(view, number) for number in range(len(view.seats)))
    yield (f"Seated: {seated}",)
    if view.reserved:
        yield ("The rematch starts when everyone is here",)
    elif view.host == view.you:
        yield ("You are the host. Type bot to add a bot, and start when everyone is here",)
    else:
        yield (f"{view.seats[view.host or 0].name} is the host and will start the game",)


def lobby(listings: Listings, name: str) -> Iterator[Phrase]:
    for listing in listings.ranked(name, len(listings)):
        state = labels.of_listing(listing)
        yield (f"Table {listing.table}, {listing.variant}, {state}: {', '.join(listing.players)}",)
    yield (f"Press Enter to {listings.plan}. Type help for the commands",)


def _cards(cards: tuple[int, ...]) -> Phrase:
    return joined([(CardName(card),) for card in cards], ", ")


def _player(view: View, number: int) -> str:
    seat = view.seats[number]
    note = "you" if number == view.you else narration.tell_absence(seat)
    return f"{seat.name} ({note})" if note else seat.name
