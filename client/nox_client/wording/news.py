"""What happened between one view and the next, in words."""

from collections.abc import Iterator

from nox_client.language import Who, Words, _, ngettext
from nox_client.wording import holdups, narration
from nox_protocol.wire.events import SeatView, View


def news(before: View | None, view: View, *, returned: bool) -> Iterator[Words]:
    """`returned`: this client has just reconnected."""
    if before is not None:
        yield from _seats(before, view, returned=returned)
        yield from _table(before, view)
        if view.turn > before.turn + 1:
            yield ngettext(
                "{count} move was made while you were away",
                "{count} moves were made while you were away",
                view.turn - before.turn,
            )
        elif view.turn > before.turn and view.last_by_stand_in and before.seconds_left is not None:
            yield _("Time ran out, so a bot made this move")


def _seats(before: View, view: View, *, returned: bool) -> Iterator[Words]:
    earlier = {seat.name: seat for seat in before.seats}
    for number, seat in enumerate(view.seats):
        was, who = earlier.pop(seat.name, None), Who(seat.name, number)
        if seat.earlier and seat.earlier[-1].name in earlier and was is None:
            gone = earlier.pop(seat.earlier[-1].name).name
            yield _("{name} took over from {other}", name=who, other=Who(gone))
        elif was is None and (old := _earlier_name(before, view, number)):
            del earlier[old]
            yield _("{earlier} is now called {name}", earlier=Who(old, number), name=who)
        elif was is None:
            yield _("{name} sat down", name=who)
        elif seat.again and not was.again:
            yield _("{name} wants a rematch", name=who)
        elif view.winners:
            continue
        elif seat.removed and not was.removed:
            yield _("The host has removed {name}", name=who)
        elif seat.connected and (not was.connected or (was.stand_in and not seat.stand_in)):
            yield _("You are back") if number == view.you else _("{name} is back", name=who)
        elif not seat.connected and seat.away != was.away:
            yield _absence(who, seat, returned=returned)
        elif seat.stand_in and not was.stand_in:
            yield (
                _("A bot plays for you")
                if number == view.you
                else _("A bot plays for {name} until they return", name=who)
            )
    for name in earlier:
        yield _("{name} left", name=Who(name))


def _earlier_name(before: View, view: View, number: int) -> str | None:
    """Somebody who takes a seat over is connected where its owner was not."""
    if len(before.seats) != len(view.seats):
        return None
    was, seat = before.seats[number], view.seats[number]
    same = not (was.bot or seat.bot) and was.connected == seat.connected
    return was.name if same and all(each.name != was.name for each in view.seats) else None


def _absence(who: Who, seat: SeatView, *, returned: bool) -> Words:
    if seat.away == "left":
        return _("{name} left", name=who)
    told = (
        _("{name} is not back yet", name=who)
        if returned
        else _("{name} lost the connection", name=who)
    )
    if not seat.stand_in_seconds:
        return told
    return _(
        "{absence}; a bot plays in {seconds} s", absence=told, seconds=round(seat.stand_in_seconds)
    )


def _table(before: View, view: View) -> Iterator[Words]:
    for name in view.watchers:
        # In a crowd, a name that is new to the view may have been there unnamed.
        if name not in before.watchers and not before.more_watchers:
            yield _("{name} is watching", name=Who(name))
    for name in before.removed if len(view.removed) < len(before.removed) else ():
        if name not in view.removed:
            yield _("The host lets {name} come back", name=Who(name))
    if view.tournament_ended and not before.tournament_ended:
        yield _("The tournament has ended")
    if view.called not in (None, before.called):
        yield holdups.tell_called(view)
    if view.phase == "playing" == before.phase and view.timer != before.timer:
        yield (
            ngettext(
                "Each turn now has {count} second", "Each turn now has {count} seconds", view.timer
            )
            if view.timer
            else _("The timer is off")
        )
    if view.paused != before.paused and not view.adjourned:
        yield _("The host has paused the game") if view.paused else _("The game goes on")
    if view.applicant is not None and view.applicant != before.applicant:
        yield narration.tell_applicant(view, view.applicant)
