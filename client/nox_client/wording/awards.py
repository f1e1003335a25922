"""A few things to remember a game by."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from nox_client.language import CardName, Figure, Percent, Who, Words, _, all_of
from nox_client.wording.narration import as_of, holders, who
from nox_protocol.game.move import Played
from nox_protocol.game.scoring import Points, add_points
from nox_protocol.wire.archive import Fortune, Fortunes
from nox_protocol.wire.events import View


def of_fortune(fortune: Fortune) -> Words:
    cards, own, others = (
        ("−" if each <= -5 else "+", Percent(abs(each)))
        for each in (fortune.cards, fortune.own, fortune.others)
    )
    return _(
        "the cards {cards}, own mistakes {own}, the others' {others}",
        cards=cards,
        own=own,
        others=others,
    )


def luck_and_skill(view: View, luck: Fortunes) -> Iterator[tuple[Words, Words]]:
    if len(luck) != len(view.seats):
        return
    seats = range(len(luck))
    best = min(seats, key=lambda seat: (view.seats[seat].credited == (), luck[seat].error))
    unlucky, *_others, lucky = sorted(seats, key=lambda seat: luck[seat].cards)
    name, own = holders(view, best), best == view.you
    if best == unlucky:
        told = (
            _("You played best and drew worst")
            if own
            else _("{name} played best and drew worst", name=name)
        )
    elif best == lucky:
        told = (
            _("You played best and drew best")
            if own
            else _("{name} played best and drew best", name=name)
        )
    elif own:
        told = _("You played best, and {other} drew best", other=holders(view, lucky))
    elif lucky == view.you:
        told = _("{name} played best, and you drew best", name=name)
    else:
        told = _("{name} played best, and {other} drew best", name=name, other=holders(view, lucky))
    yield _("Luck and skill"), told
    if view.you is not None:
        yield _("Your chance"), of_fortune(luck[view.you])


def credit(view: View) -> Iterator[tuple[Words, Words]]:
    """Why a seat's result is not simply that of its name."""
    for seat, each in enumerate(view.seats):
        if each.credited:
            names = all_of(Who(name, seat) for name in each.credited)
            told = _("{seat} counts for {names}", seat=holders(view, seat), names=names)
            yield _("Credit"), told
        elif each.credited is not None and view.tournament:
            name = holders(view, seat)
            yield _("Credit"), _("{name} comes last: a bot made most of the moves", name=name)
        elif each.credited is not None and seat in (view.you, *view.winners):
            told = _(
                "{name} gains nothing: too few own moves, or a removal while not ahead",
                name=holders(view, seat),
            )
            yield _("Credit"), told


def awards(view: View, moves: Mapping[int, Played]) -> Iterator[tuple[Words, Words]]:
    """`moves` are by number. An award that nobody earned is left out."""
    cuts = [turn for turn, move in moves.items() if move.seat != move.by and _loss(move) > 0]
    if turn := max(cuts, key=lambda turn: _loss(moves[turn]), default=0):
        meanest, then = moves[turn], as_of(view, turn)
        name, card, loss = who(then, meanest.by), CardName(meanest.card), Figure(_loss(meanest))
        if meanest.seat == then.you:
            cut = _("{name}'s {card} cut your kitty by {loss}", name=name, card=card, loss=loss)
        else:
            cut = _(
                "{name}'s {card} cut {owner}'s kitty by {loss}",
                name=name,
                card=card,
                owner=who(then, meanest.seat),
                loss=loss,
            )
        yield _("Meanest move"), cut
    scored = [(p, n, seat) for n, row in enumerate(view.rounds, 1) for seat, p in enumerate(row)]
    if scored:
        points, number, seat = max(scored)
        best = _(
            "{name} scored {points} in round {round}",
            name=holders(view, seat),
            points=Figure(points),
            round=number,
        )
        yield _("Best kitty"), best
    comeback, number, seat = max(_comebacks(view.rounds), default=(0, 0, 0))
    if comeback > 0:
        made_up = _(
            "{name} made up {points} on the lead after round {round}",
            name=holders(view, seat),
            points=Figure(comeback),
            round=number,
        )
        yield _("Biggest comeback"), made_up


def _loss(move: Played) -> int:
    return move.worth_before - move.worth_after


def _comebacks(rounds: Sequence[Points]) -> Iterator[tuple[int, int, int]]:
    """How much nearer the lead each seat was at the end than after each round."""
    totals = list(accumulate(rounds, add_points))
    for number, then in enumerate(totals[:-1], start=1):
        for seat, final in enumerate(totals[-1]):
            yield (max(then) - then[seat]) - (max(totals[-1]) - final), number, seat
