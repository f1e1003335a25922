"""Where the person is, and what they can do next, in a few words for the top and the bottom."""

from nox_client.exercises.exercise import Exercise
from nox_client.language import _
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.sheets.past import results
from nox_client.sheets.situation.detours import after_tutorial, of_exercise, of_replay
from nox_client.sheets.situation.parts import Advice, Situation, Status
from nox_client.sheets.situation.rooms import address_of, of_lobby, of_sheet, of_tournament
from nox_client.sheets.situation.table import (
    goes_on_alone,
    of_finished_game,
    of_game,
    of_waiting_room,
    preview,
)

__all__ = [
    "Advice",
    "Situation",
    "Status",
    "after_tutorial",
    "goes_on_alone",
    "preview",
    "situation",
]


def situation(client: Client, *, narrow: bool = False) -> Situation:
    now = _of_place(client, narrow)
    if client.server.dropped:
        return Situation(
            Status(now.status.place, _("Connection lost, reconnecting…"), "alarm"), now.advice
        )
    return now


def _of_place(client: Client, narrow: bool) -> Situation:
    match client.where, client.here:
        case "home", _:
            hosting = _("To host, run nox-server on any machine. It prints its address.")
            return Situation(
                Status((_("A card game for 2 to 6 players"),)), Advice(hosting, "", "muted")
            )
        case "lobby", _:
            return of_lobby(client)
        case "alone", _:
            return of_sheet(results(client.profile))
        case "tournament" | "screen", _ if client.room.tournament:
            return of_tournament(client, client.room.tournament, narrow)
        case "screen", _:
            waiting = Status((_("Waiting for a game"),))
            return Situation(waiting, Advice(_("The next game that starts is shown here.")))
        case "waiting", Table() as table:
            return of_waiting_room(client, table)
        case "playing", Table() as table:
            return of_game(client, table, narrow)
        case "over", Table() as table:
            return of_finished_game(client, table, narrow)
        case _, Replay() as replay:
            return of_replay(replay, narrow)
        case _, Exercise() as exercise:
            return of_exercise(client, exercise, narrow)
        case _, make if callable(make):
            return of_sheet(make())
    return Situation(Status((address_of(client),)))
