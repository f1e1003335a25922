"""Why a table is not moving, and what can be done about it."""

from nox_client.language import Words, _, commas, ngettext
from nox_client.wording.narration import who
from nox_protocol.wire.events import View


def tell_called(view: View) -> Words:
    """Empty unless the clock is running."""
    if view.called is None:
        return ""
    yours, name = view.called == view.you, who(view, view.called)
    if view.phase == "waiting" and yours:
        return _("The clock has been called on you: start the game, or the next person hosts.")
    if view.phase == "waiting":
        return _(
            "The clock is running: {name} must start the game, or the next person hosts.", name=name
        )
    if view.paused and yours:
        return _("The clock has been called on you: resume, or the pause ends.")
    if view.paused:
        return _("The clock is running: {name} must resume, or the pause ends.", name=name)
    if yours:
        return _("The clock has been called on you: move, or a bot does.")
    return _("The clock is running: {name} must move, or a bot does.", name=name)


def tell_adjourned(view: View) -> Words:
    missing = [who(view, n) for n, seat in enumerate(view.seats) if seat.away == "dropped"]
    return ngettext(
        "The game is adjourned until {names} can be here.",
        "The game is adjourned until {names} can be here.",
        len(missing),
        names=commas(missing),
    )


def tell_waiting_for(view: View, seat: int) -> Words:
    return _("{name} is keeping the table waiting.", name=who(view, seat))
