"""What the server does for each request from a player whom it has welcomed."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from nox_protocol.game.move import Move
from nox_protocol.wire import requests
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Chat, Left
from nox_protocol.wire.message import Message
from nox_protocol.wire.text import harmless, is_visible
from nox_server.bots.thinker import BOTS
from nox_server.lobby import Lobby
from nox_server.player import Player
from nox_server.session import Session
from nox_server.tables import actions
from nox_server.tables.state import Options, TableState
from nox_server.tables.table import Action, Table


class Caller(Struct, frozen=True, gc=False):
    player: Player
    session: Session
    lobby: Lobby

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


Handler = TypeVar("Handler", bound=Callable[[Caller, Any], None])
HANDLERS: dict[type[Message], Callable[[Caller, Any], None]] = {}


def handles(handler: Handler) -> Handler:
    """Register `handler` for the kind of message that its `request` parameter is annotated with."""
    HANDLERS[get_type_hints(handler)["request"]] = handler
    return handler


@handles
def list_tables(caller: Caller, request: requests.ListTables) -> None:
    caller.session.send(caller.lobby.directory.page(request.after))
    if request.follow:
        caller.lobby.directory.follow(caller.session)


@handles
def create(caller: Caller, request: requests.Create) -> None:
    options = Options(request.variant, request.seats)
    caller.lobby.create(caller.player, options, caller.session.hold())


@handles
def join(caller: Caller, request: requests.Join) -> None:
    caller.lobby.join(caller.player, caller.lobby.find(request.table), caller.session.hold())


@handles
def watch(caller: Caller, request: requests.Watch) -> None:
    caller.lobby.watch(caller.player, caller.lobby.find(request.table))


@handles
def configure(caller: Caller, request: requests.Configure) -> None:
    caller.act_as_host(partial(actions.configure, wish=request))


@handles
def add_bot(caller: Caller, request: requests.AddBot) -> None:
    if request.level not in BOTS:
        raise RefusedError(Code.NOT_ALLOWED, f"This server has no {request.level} bot.")
    caller.act_as_host(partial(actions.add_bot, level=request.level))


@handles
def remove(caller: Caller, request: requests.Remove) -> None:
    caller.act_as_host(partial(actions.remove, name=request.name))


@handles
def start(caller: Caller, request: requests.Start) -> None:
    caller.act_as_host(actions.start)


@handles
def play(caller: Caller, request: requests.Play) -> None:
    move = Move(request.card, request.seat, request.onto)
    caller.act(partial(actions.play_as, player=caller.player, turn=request.turn, move=move))


@handles
def say(caller: Caller, request: requests.Say) -> None:
    text = harmless(request.text)
    if not is_visible(text):
        raise RefusedError(Code.BAD_MESSAGE, "A chat line needs at least one visible character.")
    caller.table.tell_all(Chat(caller.player.name, text))


@handles
def leave(caller: Caller, request: requests.Leave) -> None:
    if caller.lobby.stop_watching(caller.player) or caller.lobby.table_of(caller.player) is None:
        caller.session.send(Left())
    else:
        caller.act(partial(actions.leave, player=caller.player))
