"""Talking at a table, in a tournament and in the lobby. A line is stored before it is shown."""

import sqlite3
from collections.abc import Callable

from msgspec.structs import replace

from nox_protocol.wire import requests
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Chat, RecentChat
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import harmless, is_visible
from nox_server.handlers.caller import Caller, handles
from nox_server.storage import chat, games
from nox_server.tournaments.director import Director


@handles
def say(caller: Caller, request: requests.Say) -> None:
    line = Chat(caller.player.name, harmless(request.text), bool(request.lobby), caller.player.id)
    if not is_visible(line.text):
        raise RefusedError(Reason.CHAT_INVISIBLE)
    tell: Callable[[Chat], None]
    private_game = None
    if request.lobby:
        listings = caller.lobby.listings
        room, tell, behind = chat.LOBBY, listings.tell_all, listings.followers.is_behind
    elif director := _tournament(caller, request.tournament):
        line = replace(line, tournament=director.state.code)
        room, tell, behind = director.state.room, director.tell, director.audience.is_behind
    else:
        table = caller.table
        room, tell, behind = table.state.room, table.tell_all, table.presence.watchers.is_behind
        private_game = table.state.id if table.state.header.options.private else None
    if behind:
        raise RefusedError(Reason.CHAT_BUSY)
    date = caller.services.clock.date()

    def keep(database: sqlite3.Connection) -> Chat:
        # The disk may be a commit ahead of the table, and a restart would open the line to all.
        if private_game is not None and games.is_public(private_game, database):
            return line
        return chat.append(room, line, date, database)

    caller.services.store.run(keep, caller.reply.later(tell))


@handles
def recall(caller: Caller, request: requests.Recall) -> None:
    table, director = caller.lobby.table_of(caller.player), _tournament(caller, request.tournament)
    state = director.state if director else table.state if table else None

    def recent(database: sqlite3.Connection) -> RecentChat:
        lines = chat.recent(state.room if state else chat.LOBBY, database)
        return replace(lines, tournament=director and director.state.code)

    # In line with the lines that are being said, so that none is heard twice or not at all.
    caller.services.store.run(recent, caller.reply.later(caller.reply.send))


def _tournament(caller: Caller, code: str | None) -> Director | None:
    """The one that is named, or else that of the caller's table."""
    table = caller.lobby.table_of(caller.player)
    own = caller.tournaments.of_table(table) if table else None
    director = own if code is None else caller.tournaments.find(code)
    if director and director is not own and caller.session not in director.audience.sessions:
        raise RefusedError(Reason.NOT_FOLLOWING)
    if director:
        caller.tournaments.require_welcome(caller.player, director.state)
    return director
