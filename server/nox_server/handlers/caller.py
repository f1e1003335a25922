"""Who sent a request, and the registry of handlers."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Message
from nox_server.lobby.crowd import CrowdNews
from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.session.reply import Reply
from nox_server.session.session import Session
from nox_server.state.player import Player
from nox_server.state.table import TableState
from nox_server.storage.store import Job
from nox_server.tables.actions import Action
from nox_server.tables.table import Table
from nox_server.tournaments.registry import Tournaments


class Caller(Struct, frozen=True, gc=False):
    player: Player
    session: Session
    reply: Reply
    lobby: Lobby
    services: Services
    tournaments: Tournaments
    crowd: CrowdNews

    @property
    def table(self) -> Table:
        table = self.lobby.table_of(self.player)
        if table is None:
            raise RefusedError(Code.NOT_ALLOWED, "You are not at a table.")
        return table

    def act(self, action: Action) -> None:
        self.table.submit(action, self.reply.when_settled())

    def act_as_host(self, action: Action) -> None:
        presence = self.table.presence

        def checked(state: TableState) -> TableState:
            host = presence.host(state.header)
            if host is None or state.header.seats[host].player != self.player.id:
                raise RefusedError(Code.NOT_ALLOWED, "Only the table's host can do that.")
            return action(state)

        self.act(checked)

    def answer_from_archive(self, job: Job[Message]) -> None:
        self.services.archive.read(job, self.reply.later(self.reply.send))


Handler = TypeVar("Handler", bound=Callable[[Caller, Any], None])
HANDLERS: dict[type[Message], Callable[[Caller, Any], None]] = {}


def handles(handler: Handler) -> Handler:
    """Register `handler` for the kind of message that its `request` parameter is annotated with."""
    HANDLERS[get_type_hints(handler)["request"]] = handler
    return handler
