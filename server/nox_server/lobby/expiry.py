"""Deletes abandoned tables and unused names after a time."""

import logging
from functools import partial

from nox_protocol.wire.errors import RefusedError
from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.storage import chat, games, players
from nox_server.storage.store import ignore
from nox_server.tables import seating
from nox_server.tables.action_queue import Hold
from nox_server.tables.table import Table

log = logging.getLogger(__name__)

_HOUR = 3600
_DAY = 24 * _HOUR
UNSEEN_FINISH_SECONDS = _DAY
"""For this long, somebody who missed the end of a game is shown it when they come back."""
_UNCHANGED_SECONDS = {"waiting": _DAY, "playing": 30 * _DAY}
# Counted while the server runs, so that a game outlives any length of time switched off.
_UNVISITED_SECONDS = 6 * _HOUR
_CHAT_SECONDS = 30 * _DAY
_UNUSED_NAME_SECONDS = 30 * _DAY


class Expiry:
    def __init__(self, lobby: Lobby, services: Services) -> None:
        self._lobby = lobby
        self._services = services
        self._timer = services.clock.after(_HOUR, self._sweep)

    def stop(self) -> None:
        self._timer.cancel()

    def _sweep(self) -> None:
        clock, store = self._services.clock, self._services.store
        self._timer = clock.after(_HOUR, self._sweep)
        for table in list(filter(self._is_abandoned, self._lobby.tables.values())):
            if table.state.game is not None and not table.state.header.hints:
                # Bots finish it, so that its result counts.
                table.submit(seating.abandon, ignore)
                continue
            discard = partial(store.run, partial(games.discard, table.state))
            table.submit(Hold(discard), partial(self._expired, table))
        before = clock.date() - _UNUSED_NAME_SECONDS
        store.run(partial(players.expire, before, list(self._lobby.online)), ignore)
        store.run(partial(chat.expire, clock.date() - _CHAT_SECONDS), ignore)

    def _is_abandoned(self, table: Table) -> bool:
        clock, limit = self._services.clock, _UNCHANGED_SECONDS.get(table.state.phase)
        if limit is not None and not table.state.header.members():
            limit = _DAY
        return (
            limit is not None
            and not table.presence.receivers
            and not table.busy
            and clock.date() - table.changed >= limit
            and clock.now() - table.visited >= _UNVISITED_SECONDS
        )

    def _expired(self, table: Table, refusal: RefusedError | None) -> None:
        """Close a table that is off the disk. After a failure the next sweep tries again."""
        if refusal is None:
            self._lobby.close(table)
            log.info("Table %s was abandoned and has expired.", table.code)
