"""Says what happens, as it happens."""

from nox_client import narration
from nox_client.model import Model
from nox_client.net.connection import Happening, Notice, Offline
from nox_client.plain import reports
from nox_client.plain.console import Console
from nox_protocol.wire import events


class Teller:
    def __init__(self, model: Model, console: Console) -> None:
        self._model = model
        self._say = console.say

    def take(self, happening: Happening) -> None:
        model, say = self._model, self._say
        before, had_lobby, dropped = model.view, model.listings is not None, model.dropped
        known = dict(model.listings or {})
        news = model.apply(happening)
        match happening:
            case events.Welcome() if dropped:
                say("The connection is back.")
            case events.Welcome():
                say(f"Welcome to Nox, {happening.name}.")
            case Offline():
                say("The connection is lost. Reconnecting; nothing is lost.")
            case events.Error():
                say(happening.message)
            case Notice():
                say(happening.text)
            case events.Chat():
                say(f"{happening.name} says: {happening.text}")
            case events.Tables() if not had_lobby:
                say("You are in the lobby.", *reports.lobby(model))
            case events.TableChanged(code, listing) if listing and code not in known:
                if listing.phase == "waiting":
                    say(f"Table {code} has opened. Press Enter to {model.plan}.")
            case events.View():
                say(*news)
                self._tell_view(before, happening, returned=dropped)

    def _tell_view(self, before: events.View | None, view: events.View, *, returned: bool) -> None:
        model, say = self._model, self._say
        arrived = before is None or (before.table, before.phase) != (view.table, view.phase)
        if model.summary is not None:
            say(*reports.round_summary(model.summary))
            model.summary = None
        if view.winners:
            if arrived:
                say(narration.tell_winners(view, view.winners), "Type leave to go to the lobby.")
        elif arrived or (view.phase == "waiting" and _set_up(before) != _set_up(view)):
            say(*reports.table(view))
        if model.my_turn and (arrived or returned or before is None or before.turn != view.turn):
            say(("Your turn. ", *reports.hand(view)))


def _set_up(view: events.View | None) -> object:
    return view and (view.variant, view.capacity, view.target, view.host == view.you)
