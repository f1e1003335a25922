"""The answers to `hand`, `table`, `scores` and the like."""

import math
from collections.abc import Iterator, Sequence

from nox_client.profile.profile import Profile
from nox_client.profile.results import Results, problem
from nox_client.session.client import Client
from nox_client.wording import holdups, labels, narration, party, practice
from nox_client.wording.narration import CardName, Phrase, joined
from nox_protocol.game.cards import NUMBERS
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.wire.events import View
from nox_protocol.wire.people import Invitation
from nox_protocol.wire.tournaments import Tournament

HOSTING = "You are the host. Type bot to add a bot, and start when everyone is here."


def seconds(left: float) -> str:
    return f"{math.ceil(left)} second{'s' * (math.ceil(left) != 1)}"


def rules() -> Iterator[str]:
    for colour, cards in NUMBERS.items():
        yield f"{colour.capitalize()} cards: {', '.join(map(str, cards))}."
    yield from (f"{topic} {rule}" for topic, rule in narration.HOW_TO_PLAY)


def hand(view: View) -> Phrase:
    return ("Your hand: ", *(_cards(view.hand) or ("no cards",)))


def table(
    view: View, hands: Sequence[tuple[int, ...]] | None = None, *, turn: bool = True
) -> Iterator[Phrase]:
    if view.phase == "waiting":
        yield from waiting_room(view)
        return
    if not view.winners:
        # A puzzle has totals, but not the rounds that led to them.
        counted = bool(view.rounds) or not any(seat.score for seat in view.seats)
        yield (f"Round {len(view.rounds) + 1}, " * counted + f"{view.deck} cards to draw",)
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
        yield (f"Watching: {labels.of_watchers(view)}",)
    if view.adjourned:
        way_on = ". Type resume to go on without them" * (view.you is not None)
        yield (*holdups.tell_adjourned(view), way_on)
    elif view.paused:
        yield ("The game is paused",)
    elif view.active is not None and turn:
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
        yield (HOSTING,)
    else:
        yield (f"{view.seats[view.host or 0].name} is the host and will start the game",)


def tables(client: Client) -> Iterator[Phrase]:
    for listing in client.listings.ranked(client.name, len(client.listings)):
        state = labels.of_listing(listing)
        yield (f"Table {listing.table}, {listing.variant}, {state}: {', '.join(listing.players)}",)


def tournaments(client: Client) -> Iterator[tuple[str, str]]:
    """The code of each that the person could enter, and how."""
    own = client.party.tournament if client.party.is_in(client.name) else None
    for each in client.party.open_tournaments:
        if own is None or own.tournament != each.tournament:
            yield each.tournament, f"Type enter {each.tournament} for the {party.of_listing(each)}."


def way_on(client: Client) -> str:
    if client.party.is_in(client.name):
        return "The tournament will seat you. Type standings for how it stands, or help for more."
    return f"Press Enter to {client.listings.plan}. Type help for the commands."


def ways_in(invitation: Invitation) -> list[str]:
    return [f"To join: {way}" for way in party.ways_in(invitation)]


def standings(tournament: Tournament) -> Iterator[str]:
    yield f"Tournament {tournament.tournament}, {party.progress(tournament)}."
    if tournament.played:
        for place, each in party.places(tournament):
            out = ", sitting out" * (each.out and tournament.phase != "over")
            yield f"{place}. {each.name}, {each.points} points{out}."
    else:
        yield f"Entered: {', '.join(each.name for each in tournament.standings)}."
    if tournament.phase == "over":
        yield party.tell_champions(tournament)
    elif tournament.tables:
        yield f"Playing, and open to watch: {', '.join(tournament.tables)}."


def results(profile: Profile) -> Iterator[str]:
    own = Results.of(profile)
    if not own.games:
        yield problem(profile) or practice.NO_RESULTS
    for tally in own.tallies():
        if tally.games:
            yield f"Against {tally.level}: {practice.of_tally(tally)}."
    yield from practice.of_losses(own)


def _cards(cards: tuple[int, ...]) -> Phrase:
    return joined([(CardName(card),) for card in cards], ", ")


def _player(view: View, number: int) -> str:
    seat = view.seats[number]
    note = "you" if number == view.you else narration.tell_absence(seat)
    return f"{seat.name} ({note})" if note else seat.name
