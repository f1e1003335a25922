"""Why a table is not moving, and what can be done about it."""

from nox_client.wording.narration import Phrase, joined, who
from nox_protocol.wire.events import View


def tell_called(view: View) -> Phrase:
    """Empty unless the clock is running."""
    if view.called is None:
        return ()
    if view.phase == "waiting":
        duty, otherwise = "start the game", "the next person hosts"
    else:
        duty, otherwise = ("resume", "the pause ends") if view.paused else ("move", "a bot does")
    if view.called == view.you:
        return (f"The clock has been called on you: {duty}, or {otherwise}",)
    return ("The clock is running: ", who(view, view.called), f" must {duty}, or {otherwise}")


def tell_adjourned(view: View) -> Phrase:
    missing = [(who(view, n),) for n, seat in enumerate(view.seats) if seat.away == "dropped"]
    return ("The game is adjourned until ", *joined(missing, ", "), " can be here")


def tell_waiting_for(view: View, seat: int) -> Phrase:
    return (who(view, seat), " is keeping the table waiting")
