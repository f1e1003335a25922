"""Talking at a table and in the lobby. Like a move, a line is stored before it is shown."""

from functools import partial

from nox_protocol.wire import requests
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Chat
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import harmless, is_visible
from nox_server.handlers.caller import Caller, handles
from nox_server.storage import chat


@handles
def say(caller: Caller, request: requests.Say) -> None:
    line = Chat(caller.player.name, harmless(request.text), bool(request.lobby), caller.player.id)
    if not is_visible(line.text):
        raise RefusedError(Reason.CHAT_INVISIBLE)
    feed = caller.lobby.listings.followers if request.lobby else caller.table.presence.watchers
    if feed.is_behind:
        raise RefusedError(Reason.CHAT_BUSY)
    room = chat.LOBBY if request.lobby else caller.table.state.room
    tell = caller.lobby.listings.tell_all if request.lobby else caller.table.tell_all
    job = partial(chat.append, room, line, caller.services.clock.date())
    caller.services.store.run(job, caller.reply.later(tell))


@handles
def recall(caller: Caller, request: requests.Recall) -> None:
    table = caller.lobby.table_of(caller.player)
    job = partial(chat.recent, table.state.room if table else chat.LOBBY)
    # In line with the lines that are being said, so that none is heard twice or not at all.
    caller.services.store.run(job, caller.reply.later(caller.reply.send))
