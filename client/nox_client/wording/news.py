"""What happened between one view and the next, in words."""

from collections.abc import Iterator

from nox_client.wording import holdups, narration
from nox_client.wording.narration import Phrase, Who
from nox_protocol.wire.events import View


def news(before: View | None, view: View, *, overdue: bool, returned: bool) -> Iterator[Phrase]:
    """`overdue`: the turn timer had run out. `returned`: this client has just reconnected."""
    if before is not None:
        yield from _seats(before, view, returned=returned)
        yield from _table(before, view)
        if view.turn > before.turn + 1:
            yield (f"{view.turn - before.turn} moves were made while you were away",)
    if overdue:
        yield ("Time ran out, so a bot made this move",)


def _seats(before: View, view: View, *, returned: bool) -> Iterator[Phrase]:
    earlier = {seat.name: seat for seat in before.seats}
    for number, seat in enumerate(view.seats):
        was, who = earlier.pop(seat.name, None), Who(seat.name, number)
        if was is None:
            yield (who, " sat down")
        elif seat.again and not was.again:
            yield (who, " wants a rematch")
        elif view.winners:
            continue
        elif seat.removed and not was.removed:
            yield ("The host has removed ", who)
        elif seat.connected and (not was.connected or (was.stand_in and not seat.stand_in)):
            yield ("You are back",) if number == view.you else (who, " is back")
        elif not seat.connected and seat.away != was.away:
            dropped = " is not back yet" if returned else " lost the connection"
            wait = (
                f"; a bot plays in {seat.stand_in_seconds:.0f} s" if seat.stand_in_seconds else ""
            )
            yield (who, " left" if seat.away == "left" else dropped + wait)
        elif seat.stand_in and not was.stand_in:
            whom = ("you",) if number == view.you else (who, " until they return")
            yield ("A bot plays for ", *whom)
    for name in earlier:
        yield (Who(name), " left")


def _table(before: View, view: View) -> Iterator[Phrase]:
    for name in view.watchers:
        # In a crowd, a name that is new to the view may have been there unnamed.
        if name not in before.watchers and not before.more_watchers:
            yield (Who(name), " is watching")
    if view.called not in (None, before.called):
        yield holdups.tell_called(view)
    if view.phase == "playing" == before.phase and view.timer != before.timer:
        yield (f"Each turn now has {view.timer} seconds" if view.timer else "The timer is off",)
    if view.paused != before.paused and not view.adjourned:
        yield ("The host has paused the game" if view.paused else "The game goes on",)
    if view.applicant is not None and view.applicant != before.applicant:
        yield narration.tell_applicant(view, view.applicant)
