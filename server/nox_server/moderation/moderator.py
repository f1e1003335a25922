"""Carries out the operator's orders on the running server."""

import logging
import sqlite3
from functools import partial

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import ChatChanged
from nox_protocol.wire.reasons import Reason
from nox_server.everywhere import evict, rename
from nox_server.lobby.lobby import Lobby
from nox_server.moderation import names
from nox_server.moderation.closing import Done, close
from nox_server.moderation.orders import Order, Outcome
from nox_server.moderation.who import list_connected
from nox_server.storage import players
from nox_server.storage.store import Store, ignore
from nox_server.tournaments.registry import Tournaments

log = logging.getLogger(__name__)


class Moderator:
    def __init__(self, lobby: Lobby, tournaments: Tournaments, store: Store) -> None:
        self._lobby = lobby
        self._tournaments = tournaments
        self._store = store

    def catch_up(self, database: sqlite3.Connection) -> None:
        """Finish the orders that were given while no server ran, or that a crash cut short."""
        if gone := players.ousted(database):
            evict(gone, self._lobby, self._tournaments, ignore)

    def carry_out(self, order: Order, done: Done) -> None:
        """Run `order`. `done` is called once, when all that it changed is on disk."""

        def logged(outcome: Outcome) -> None:
            if not outcome.failed:
                log.info("Operator: %s", outcome.text)
            done(outcome)

        if order.verb == "who":
            done(Outcome(list_connected(self._lobby, self._tournaments)))
        elif order.verb == "close":
            close(order.subject, self._lobby, self._tournaments, self._store, logged)
        else:
            job = partial(names.JOBS[order.verb], order.subject)
            self._store.run(job, partial(self._enforce, order, logged))

    def _enforce(self, order: Order, done: Done, change: names.Change | RefusedError) -> None:
        if isinstance(change, RefusedError):
            done(Outcome(str(change), failed=True))
            return
        lines = [change.text]
        ousted = () if order.verb == "unban" else change.renamed
        for player in ousted:
            if (session := self._lobby.online.get(player.id)) and session.player:
                lines.append(f"{session.player.name} was disconnected.")
                session.refuse(
                    RefusedError(Reason.BANNED if order.verb == "ban" else Reason.RELEASED)
                )
        for session in list(self._lobby.online.values()) if change.renamed else ():
            session.send(ChatChanged())

        def settled(refusal: RefusedError | None) -> None:
            if refusal is not None:
                lines.append(f"They may keep their seat until the next start. {refusal}")
            done(Outcome(" ".join(lines), failed=refusal is not None))

        def unseated(earlier: RefusedError | None) -> None:
            rename(change.renamed, self._lobby, self._tournaments, lambda _: settled(earlier))

        evict(ousted, self._lobby, self._tournaments, unseated)
