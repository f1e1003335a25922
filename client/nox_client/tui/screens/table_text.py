"""What the table's status line and prompt say."""

from nox_client.browser import worded
from nox_client.session.table import WARNING_SECONDS, Table
from nox_client.tui.drawing.cells import clip
from nox_client.tui.widgets.prompt import Advice, Tone
from nox_client.tui.widgets.status import NARROW_BELOW, Status
from nox_client.wording import holdups, narration
from nox_client.wording.coach import explain_hint
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Hint

# A tournament's progress and the watchers take this much of the status line.
_AUDIENCE_CELLS = 28


def status(table: Table, audience: str, seconds: int | None, width: int) -> Status:
    narrow, terse = width < NARROW_BELOW, width < NARROW_BELOW + _AUDIENCE_CELLS * bool(audience)
    view, target = table.view, f"{'' if terse else 'first '}to {table.view.target_points}"
    if table.summary is not None:
        place = f"End of round {len(table.summary.rounds)} · {target}"
    else:
        deck = f"{view.deck} {'left' if terse else 'to draw'}"
        place = f"Round {len(view.rounds) + 1} · {target} · {deck}"
    place += "" if view.variant == "standard" else f" · {view.variant}"
    place += (" · unrated" if view.altered and not narrow else "") + audience
    clock = "" if seconds is None else f" {seconds // 60}:{seconds % 60:02}"
    if view.active is None:
        return Status(place, "GAME OVER", "badge")
    if view.called is not None and view.called == view.you:
        return Status(place, f"HURRY{clock}", "alarm")
    if view.paused:
        return Status(place, "ADJOURNED" if view.adjourned else f"PAUSED{clock}", "badge")
    if table.summary is not None:
        return Status(place, f"ROUND OVER{clock * table.my_turn}", "badge")
    if view.you is not None and view.seats[view.you].stand_in:
        return Status(place, "A BOT PLAYS", "alarm")
    if table.my_turn:
        reserve = view.seats[view.active].reserve_left
        if seconds is not None and reserve and seconds > reserve:
            return Status(place, f"YOUR TURN {seconds - reserve} s + {reserve}", "badge")
        if seconds is not None and seconds <= WARNING_SECONDS:
            return Status(place, f"HURRY{clock}", "alarm")
        return Status(place, f"YOUR TURN{clock}", "badge")
    if view.active == view.you:
        return Status(place, "Sending your move…")
    return Status(place, f"{clip(view.seats[view.active].name, 8 if narrow else 20)}'s turn{clock}")


def advice(table: Table, move: Move | None, *, hint: Hint | None, log_shown: bool) -> Advice:
    view = table.view
    if (summary := table.summary) is not None:
        then = worded(f"Press Space to {'see who won' if summary.winners else 'go on'}.", "")
        last = table.steps.get(summary.ending.turn if summary.ending else 0)
        then = "" if view.you is None else then
        how = (*narration.tell_move(view, last.played), ". ") if last else ()
        return Advice(narration.tell_round_end(summary), (*how, then), second_tone="text")
    if hint is not None and (hint.turn, hint.move) == (view.turn, move):
        return Advice(explain_hint(view, hint))
    if move is not None:
        return _preview(table, move)
    first = _situation(table)
    tone: Tone = "accent" if table.my_turn else "text"
    if view.applicant is not None:
        answer = worded(": y agrees, x declines.", ".") if table.hosting else "."
        return Advice(
            first, (*narration.tell_applicant(view, view.applicant), answer), tone, "accent"
        )
    if table.can_call_clock:
        waiting_for = holdups.tell_waiting_for(view, table.holder or 0)
        return Advice(first, (*waiting_for, worded(": t calls the clock.", ".")), tone, "accent")
    if view.adjourned and view.you is not None:
        return Advice(
            first,
            (
                worded(
                    "Press p to go on without them; bots then stand in.",
                    "Resume to go on without them; bots then stand in.",
                ),
            ),
            tone,
            "accent",
        )
    if table.log and not log_shown:
        return Advice(first, table.log[-1], tone)
    if view.you is None:
        return Advice(first, ("You are watching.",), tone)
    waiting = view.active != view.you and view.hand
    return Advice(first, ("You can pick a card and plan ahead.",) if waiting else (), tone)


def _situation(table: Table) -> narration.Phrase:
    view = table.view
    if view.called is not None:
        return (*holdups.tell_called(view), ".")
    if view.adjourned:
        return (*holdups.tell_adjourned(view), ".")
    if view.you is not None and view.seats[view.you].stand_in:
        return (
            worded(
                "A bot is playing for you. Press any key to take over.",
                "A bot is playing for you. Tap to take over.",
            ),
        )
    if view.paused:
        return ("The game is paused." + worded(" Press p to resume.", "") * table.hosting,)
    if table.my_turn:
        return (worded("Your turn. Pick a card: 1, 2, 3 or a click.", "Your turn. Tap a card."),)
    mover = narration.who(view, view.active or 0)
    return () if view.active == view.you else ("Waiting for ", mover, ".")


def _preview(table: Table, move: Move) -> Advice:
    view = table.view
    effect, more = narration.foretell_move(view, move, table.position.outcome(move))
    enter = "Enter plays it" if table.my_turn else "Paused" if view.paused else "Not your turn yet"
    usage = (
        worded(
            f"{enter} · a letter or the arrows choose a place · Esc puts it back",
            "Tap a place, and then play." if table.my_turn else enter,
        ),
    )
    return Advice(effect, more or usage, second_tone="accent" if more else "muted")
