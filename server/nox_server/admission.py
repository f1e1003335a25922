"""From a `hello` to a `welcome`."""

import logging
import sqlite3
from collections.abc import Callable
from functools import partial

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Welcome
from nox_protocol.wire.limits import PROTOCOL
from nox_protocol.wire.message import Ping, Pong
from nox_protocol.wire.recognition import label_of, proof
from nox_protocol.wire.requests import Hello
from nox_protocol.wire.text import clean_name
from nox_server.keyring import Keyring
from nox_server.lobby import Lobby
from nox_server.player import Player
from nox_server.services import Services
from nox_server.session import Session
from nox_server.storage import games, players

log = logging.getLogger(__name__)

_ENDING_KEPT_SECONDS = 24 * 3600
_Found = tuple[Player, str, games.Dated | None]


class Admission:
    def __init__(self, lobby: Lobby, services: Services, keyring: Keyring) -> None:
        self._keyring = keyring
        self._lobby = lobby
        self._services = services

    def answer_ping(self, ping: Ping) -> Pong:
        if ping.label is not None and ping.challenge is not None:
            return Pong(proof=proof(self._keyring.seal(ping.label), ping.challenge))
        return Pong(server=self._keyring.server_id) if ping.identify else Pong()

    def greet(self, session: Session, hello: Hello) -> None:
        name = clean_name(hello.name)
        date = self._services.clock.date()
        fresh_token = self._services.entropy.randbytes(24).hex()

        def look_up(database: sqlite3.Connection) -> _Found:
            player, token = players.identify(name, hello.token, fresh_token, date, database)
            ending = games.unseen_ending(player.id, date - _ENDING_KEPT_SECONDS, database)
            return player, token, ending

        self._services.store.run(look_up, partial(self._answer, session, session.hold()))

    def _answer(
        self,
        session: Session,
        resume: Callable[[RefusedError | None], None],
        found: _Found | RefusedError,
    ) -> None:
        if isinstance(found, RefusedError):
            resume(found)
        elif session.open:
            self._welcome(session, *found)
            resume(None)

    def _welcome(
        self, session: Session, player: Player, token: str, ending: games.Dated | None
    ) -> None:
        if previous := self._lobby.online.get(player.id):
            # Disowned first, so that its clean-up leaves the seat to the new connection.
            previous.player = None
            previous.refuse(RefusedError(Code.REPLACED, "You connected from somewhere else."))
            self._lobby.stop_watching(player)
        if ending is not None:
            self._lobby.revive(player, ending)
        table = self._lobby.table_of(player)
        session.player = player
        seal = self._keyring.seal(label_of(token))
        session.send(
            Welcome(PROTOCOL, player.name, token, table.code if table else None, seal=seal)
        )
        log.info("%s arrived from %s.", player.name, session.link.address)
        self._lobby.connect(player, session)
