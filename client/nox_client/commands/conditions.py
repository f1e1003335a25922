"""Reasons to refuse a command that only the client knows. The server's are in `why_not`."""

from collections.abc import Callable

from nox_client.commands.command import Condition
from nox_client.exercises.lesson import Lesson
from nox_client.language import Words, _
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import View
from nox_protocol.wire.tournaments import Tournament

NOT_AT_A_TABLE = _("You are not at a table.")
NEEDS_A_SERVER = _("That needs a server that others can come to.")
NO_TOURNAMENT = _("You are in no tournament. Type enter to join one, or tournament to open one.")


def at_table(why_not: Callable[[View], RefusedError | None]) -> Condition:
    return lambda client: why_not(client.view) if client.view else NOT_AT_A_TABLE


def in_tournament(why_not: Callable[[Tournament, str], RefusedError | None]) -> Condition:
    def condition(client: Client) -> RefusedError | Words | None:
        if client.room.tournament is None:
            return NO_TOURNAMENT
        return why_not(client.room.tournament, client.name)

    return condition


def no_company(client: Client) -> Words | None:
    return None if client.has_company else NEEDS_A_SERVER


def only_watches(client: Client) -> Words | None:
    if client.login.watch:
        return _("This client only watches. To play, start one without --watch.")
    return None


def seated_elsewhere(client: Client) -> RefusedError | None:
    return why_not.sit_elsewhere(client.view)


def no_record(client: Client) -> RefusedError | None:
    """A replay has its record, and a table has one once its game is over."""
    return why_not.record(client.view) if client.view and not client.detours else None


def no_costly_move(client: Client) -> Words | None:
    if isinstance(client.here, Replay) and client.here.mistake:
        return None
    return _("That is for one of the costly moves that the review finds.")


def shows_summary(client: Client) -> bool:
    return isinstance(place := client.here, Table | Lesson) and place.log.summary is not None
