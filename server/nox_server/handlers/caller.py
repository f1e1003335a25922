"""Who sent a request, and the registry of handlers."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import View
from nox_protocol.wire.message import Message
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.why_not import require
from nox_server.lobby.crowd import CrowdBroadcaster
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
    """What a handler is given: the request's sender, its reply, and the server's parts."""

    player: Player
    session: Session
    reply: Reply
    lobby: Lobby
    services: Services
    tournaments: Tournaments
    crowd: CrowdBroadcaster

    @property
    def table(self) -> Table:
        table = self.lobby.table_of(self.player)
        if table is None:
            raise RefusedError(Reason.NOT_AT_A_TABLE)
        return table

    def act(self, action: Action, *conditions: Callable[[View], why_not.Refusal]) -> None:
        """Queue `action` at the caller's table. The conditions are checked when its turn comes."""
        table = self.table

        def checked(state: TableState) -> TableState:
            view = table.view_for(self.player)
            for condition in conditions:
                require(condition(view))
            return action(state)

        table.submit(checked if conditions else action, self.reply.when_settled())

    def answer_from_archive(self, job: Job[Message]) -> None:
        self.services.archive.read(job, self.reply.later(self.reply.send))


Handler = TypeVar("Handler", bound=Callable[[Caller, Any], None])
HANDLERS: dict[type[Message], Callable[[Caller, Any], None]] = {}


def handles(handler: Handler) -> Handler:
    """Register `handler` for the kind of message that its `request` parameter is annotated with."""
    HANDLERS[get_type_hints(handler)["request"]] = handler
    return handler
