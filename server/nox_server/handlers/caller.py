"""Who sent a request, and the ways to answer it in order."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Message
from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.session.session import Session
from nox_server.state.player import Player
from nox_server.state.table import TableState
from nox_server.storage.store import Job
from nox_server.tables.actions import Action
from nox_server.tables.table import Table

Answer = TypeVar("Answer", bound=Message)


class Caller(Struct, frozen=True, gc=False):
    player: Player
    session: Session
    lobby: Lobby
    services: Services

    @property
    def table(self) -> Table:
        table = self.lobby.table_of(self.player)
        if table is None:
            raise RefusedError(Code.NOT_ALLOWED, "You are not at a table.")
        return table

    def act(self, action: Action) -> None:
        self.table.submit(action, self.session.hold())

    def act_as_host(self, action: Action) -> None:
        table = self.table

        def checked(state: TableState) -> TableState:
            table.require_host(self.player)
            return action(state)

        self.act(checked)

    def answer_later(
        self, send: Callable[[Answer], None] | None = None
    ) -> Callable[[Answer | RefusedError], None]:
        settled = self.session.hold()

        def answer(result: Answer | RefusedError) -> None:
            if isinstance(result, RefusedError):
                settled(result)
            else:
                (send or self.session.send)(result)
                settled(None)

        return answer

    def answer_from_store(self, job: Job[Message]) -> None:
        answer: Callable[[Message | RefusedError], None] = self.answer_later()
        self.services.store.run(job, answer)


Handler = TypeVar("Handler", bound=Callable[[Caller, Any], None])
HANDLERS: dict[type[Message], Callable[[Caller, Any], None]] = {}


def handles(handler: Handler) -> Handler:
    """Register `handler` for the kind of message that its `request` parameter is annotated with."""
    HANDLERS[get_type_hints(handler)["request"]] = handler
    return handler
