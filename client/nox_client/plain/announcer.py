"""Says what happens, as it happens."""

import asyncio

from nox_client.backends.backend import Happening, Lesson, Notice, Offline
from nox_client.plain import reports
from nox_client.plain.console import Console
from nox_client.session.client import WARNING_SECONDS, Model
from nox_client.wording import labels, narration
from nox_protocol.wire import archive, events


class Announcer:
    def __init__(self, model: Model, console: Console) -> None:
        self._model = model
        self._say = console.say
        self._warning: asyncio.TimerHandle | None = None

    def take(self, happening: Happening) -> None:
        model, say = self._model, self._say
        before, was_ready, dropped = model.view, model.ready, model.dropped
        verdict = model.audit and model.audit.verdict
        known = isinstance(happening, events.TableChanged) and happening.table in model.listings
        say(*model.apply(happening))
        match happening:
            case events.Welcome():
                say("The connection is back." if dropped else f"Welcome to Nox, {happening.name}.")
            case Offline():
                say("The connection is down. Reconnecting; nothing is lost.")
            case events.Error():
                say(happening.message)
            case Notice():
                say(happening.text)
            case Lesson(title, text, move):
                say(f"{title}.", text, f"Type {move}" if move else "Type quit to finish.")
            case events.Chat() if not model.chat.is_muted(happening.name):
                say(f"{happening.name} says: {happening.text}")
            case events.Tables() if not was_ready:
                say("You are in the lobby.", *reports.lobby(model))
                if model.seat_code:
                    say(f"To get back in from anywhere, your seat code is {model.seat_code}.")
            case events.TableChanged(code, listing) if (
                listing and not known and listing.phase == "waiting"
            ):
                say(f"Table {code} has opened. Press Enter to {model.listings.plan}.")
            case archive.GameRecord() if model.audit and model.audit.verdict and not verdict:
                say(model.audit.verdict.text, "Type rematch, review, replay or leave.")
            case events.View():
                self._tell_view(before, happening, returned=dropped)
        self._watch_the_clock(happening)

    def _tell_view(self, before: events.View | None, view: events.View, *, returned: bool) -> None:
        model, say = self._model, self._say
        arrived = before is None or (before.game, before.phase) != (view.game, view.phase)
        if model.summary is not None:
            say(*reports.round_summary(model.summary))
            model.summary = None
        if view.winners and arrived:
            say(
                narration.tell_winners(view, view.winners),
                *[narration.tell_wins(view)] * bool(view.wins),
            )
        elif arrived:
            say(*reports.table(view))
        elif before is not None and view.phase == "waiting":
            earlier = _set_up(before)
            say(
                *(
                    f"{name}: {value}."
                    for name, value in _set_up(view).items()
                    if value != earlier[name]
                )
            )
        if model.hosting and view.applicant and view.applicant != (before and before.applicant):
            say("Type agree or decline.")
        fresh = before is None or (before.turn, before.paused, before.you) != (
            view.turn,
            view.paused,
            view.you,
        )
        if model.my_turn and (arrived or returned or fresh):
            time = "" if view.seconds_left is None else f", with {view.seconds_left:.0f} seconds"
            say((f"Your turn{time}. ", *reports.hand(view)))

    def _watch_the_clock(self, happening: Happening) -> None:
        if not isinstance(happening, events.View | events.Left | Offline):
            return
        if self._warning is not None:
            self._warning.cancel()
        left = happening.seconds_left if isinstance(happening, events.View) else None
        if left is not None and left > WARNING_SECONDS and self._model.my_turn:
            self._warning = asyncio.get_running_loop().call_later(
                left - WARNING_SECONDS, self._say, f"{WARNING_SECONDS} seconds left."
            )


def _set_up(view: events.View) -> dict[str, str]:
    return labels.of_options(view) | {"Host": view.seats[view.host or 0].name}
