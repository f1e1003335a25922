"""The whole server without its sockets: sessions come in, and their messages are routed."""

import logging
import sqlite3

from nox_protocol.wire import requests
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.message import Message, Ping, Pong
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import Confirm, Hello, Prove
from nox_server.handlers.caller import HANDLERS, Caller
from nox_server.lobby.crowd import CrowdBroadcaster
from nox_server.lobby.expiry import Expiry
from nox_server.lobby.lobby import Lobby
from nox_server.login.handshake import Handshake
from nox_server.login.server_secret import ServerSecret
from nox_server.moderation.moderator import Moderator
from nox_server.services import Services
from nox_server.session.reply import Reply
from nox_server.session.session import Connection, Session
from nox_server.storage import games
from nox_server.tournaments.registry import Tournaments

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 0.5
_STALLED_SECONDS = 1.0
# A client sends these by itself, so they are no sign that its person is back.
_AUTOMATIC = {
    requests.Recall,
    requests.Contribute,
    requests.AskForMoves,
    requests.AskForRecord,
    requests.AskForPlayer,
    requests.AskForLuck,
    requests.AskForInvitation,
    requests.AskForMemory,
    requests.Remember,
}
_FOR_SCREENS = {
    requests.ListTables,
    requests.AskWho,
    requests.AskForInvitation,
    requests.Watch,
    requests.Leave,
    requests.FollowTournament,
    requests.Withdraw,
    requests.AskForMoves,
    requests.AskForRecord,
    requests.AskForLuck,
}


class Server:
    def __init__(
        self, services: Services, secret: ServerSecret, database: sqlite3.Connection
    ) -> None:
        """`database` is read here, before the store has any job; after that it is the store's."""
        self.lobby = Lobby(services, games.highest_id(database), games.unfinished(database))
        self.tournaments = Tournaments(self.lobby, services, database)
        self._crowd = CrowdBroadcaster(self.lobby, self.tournaments.listings)
        self._services = services
        self.handshake = Handshake(self.lobby, services, secret)
        self._expiry = Expiry(self.lobby, services)
        self._sessions: dict[Session, None] = {}
        self._last_heartbeat: float | None = None
        self.moderator = Moderator(self.lobby, self.tournaments, services.store)
        # Last, because it gives the store its first jobs.
        self.moderator.catch_up(database)

    def accept(self, connection: Connection) -> Session:
        session = Session(connection, self, self._services.clock)
        self._sessions[session] = None
        if len(self._sessions) > self._services.settings.connections:
            session.refuse(RefusedError(Reason.SERVER_FULL))
        if self._last_heartbeat is None:
            self._heartbeat()
        return session

    def is_seated(self, session: Session) -> bool:
        table = self.lobby.table_of(session.player) if session.player else None
        return table is not None and session in table.presence.seated

    def handle(self, session: Session, message: Message, reply: Reply) -> None:
        handler = HANDLERS.get(type(message))
        if handler is not None and (player := session.player) is not None:
            if player.is_screen and type(message) not in _FOR_SCREENS:
                raise RefusedError(Reason.ONLY_A_SCREEN)
            lobby, services = self.lobby, self._services
            if (table := lobby.table_of(player)) and type(message) not in _AUTOMATIC:
                table.heard_from(player)
            caller = Caller(player, session, reply, lobby, services, self.tournaments, self._crowd)
            handler(caller, message)
        elif isinstance(message, Ping):
            reply.send(self.handshake.answer_ping(session, message))
        elif isinstance(message, Hello | Prove | Confirm):
            if session.player is not None:
                raise RefusedError(Reason.HELLO_TWICE)
            match message:
                case Hello():
                    self.handshake.greet(session, message, reply)
                case Prove():
                    self.handshake.guard.prove(session, message, reply)
                case Confirm():
                    self.handshake.guard.confirm(session, message)
        elif not isinstance(message, Pong):
            raise RefusedError(Reason.HELLO_FIRST)

    def session_ended(self, session: Session) -> None:
        del self._sessions[session]
        self.handshake.guard.forget(session)
        self.tournaments.follow(session, None)
        if session.player is not None:
            if not session.player.is_screen:
                log.info("%s left.", session.player.name)
            self.lobby.disconnect(session.player)

    def close(self) -> None:
        self._expiry.stop()
        self.tournaments.close()
        for session in self._sessions:
            session.abandon()
        for table in self.lobby.tables.values():
            table.close(RefusedError(Reason.STOPPING))
        self._sessions.clear()

    def _heartbeat(self) -> None:
        """Ping or drop silent connections. One timer serves all, and only while there are any."""
        now = self._services.clock.now()
        passed = 0 if self._last_heartbeat is None else now - self._last_heartbeat
        self._last_heartbeat = now if self._sessions else None
        if self._sessions:
            self._services.clock.after(_HEARTBEAT_SECONDS, self._heartbeat)
        self._crowd.tell_changes(now)
        for session in list(self._sessions):
            if passed > _STALLED_SECONDS or session.connection.backlogged:
                session.discount_stall(passed)
            session.check_heartbeat(now)
