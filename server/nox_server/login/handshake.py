"""From a `hello` to a `welcome`."""

import hmac
import logging
import sqlite3
import unicodedata
from functools import partial
from hashlib import sha256

from msgspec.structs import replace

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Welcome
from nox_protocol.wire.limits import PROTOCOL
from nox_protocol.wire.message import Ping, Pong
from nox_protocol.wire.recognition import label_of, proof
from nox_protocol.wire.requests import Hello
from nox_protocol.wire.text import clean_name, name_key
from nox_server.lobby.expiry import UNSEEN_FINISH_SECONDS
from nox_server.lobby.lobby import Lobby
from nox_server.login.server_secret import ServerSecret
from nox_server.login.throttle import Throttle
from nox_server.login.tickets import Tickets
from nox_server.services import Services
from nox_server.session.session import Session
from nox_server.storage import games, players
from nox_server.storage.store import ignore
from nox_server.tables.actions import Settled

log = logging.getLogger(__name__)

_Found = tuple[players.Admitted, games.Dated | None]


class Handshake:
    def __init__(
        self, lobby: Lobby, services: Services, secret: ServerSecret, tickets: Tickets
    ) -> None:
        self._tickets = tickets
        self._lobby = lobby
        self._services = services
        self._secret = secret
        self._throttle = Throttle(services.clock)

    def answer_ping(self, ping: Ping) -> Pong:
        if ping.label is not None and ping.challenge is not None:
            return Pong(proof=proof(self._secret.seal(ping.label), ping.challenge))
        if ping.identify:
            return Pong(server=self._secret.server_id, tls=self._services.settings.tls)
        return Pong()

    def greet(self, session: Session, hello: Hello) -> None:
        settings = self._services.settings
        if ticket := self._tickets.get(hello.ticket or ""):
            session.address = ticket.address
        if settings.tls and not session.link.encrypted:
            raise RefusedError(Code.TLS_REQUIRED, "This server takes only TLS connections.")
        if settings.password is not None and not hello.password:
            raise RefusedError(Code.BAD_PASSWORD, "This server needs its password.")
        guessing = settings.password is not None or hello.code is not None
        wait = self._throttle.book(session.address) if guessing else 0
        check = partial(self._check, session, hello, session.hold())
        if wait:
            self._services.clock.after(wait, check)
        else:
            check()

    def _check(self, session: Session, hello: Hello, settled: Settled) -> None:
        try:
            self._check_password(session, hello)
            session.greeted = True
            claim = self._claim(hello)
        except RefusedError as refusal:
            settled(refusal)
            return
        date = self._services.clock.date()

        def look_up(database: sqlite3.Connection) -> _Found:
            admitted = players.identify(claim, date, database)
            since = date - UNSEEN_FINISH_SECONDS
            return admitted, games.unseen_finish(admitted.player.id, since, database)

        if session.open:
            self._services.store.run(look_up, partial(self._answer, session, hello, settled))

    def _check_password(self, session: Session, hello: Hello) -> None:
        password, address = self._services.settings.password, session.address
        if password is None:
            return
        if not hmac.compare_digest(_digest(hello.password or ""), _digest(password)):
            log.warning("A wrong password came from %s.", address)
            raise RefusedError(Code.BAD_PASSWORD, "That is not this server's password.")
        if hello.code is None:
            self._throttle.refund(address)

    def _claim(self, hello: Hello) -> players.Claim:
        name = clean_name(hello.name)
        attempt = hello.attempt or self._services.entropy.randbytes(16).hex()
        token = self._secret.token(f"{attempt}:{name_key(name)}")
        claim = players.Claim(name, hello.token, hello.code, token, self._secret.seat_code(token))
        if ticket := self._tickets.get(hello.ticket or ""):
            return replace(claim, ssh_key=ticket.key, any_name=not ticket.used)
        return claim

    def _answer(
        self, session: Session, hello: Hello, settled: Settled, found: _Found | RefusedError
    ) -> None:
        if isinstance(found, RefusedError):
            settled(found)
        elif session.open:
            if ticket := self._tickets.get(hello.ticket or ""):
                ticket.used = True
                ticket.signed_in()
            self._welcome(session, *found)
            settled(None)

    def _welcome(
        self, session: Session, admitted: players.Admitted, finished: games.Dated | None
    ) -> None:
        player, token = admitted.player, admitted.token
        if previous := self._lobby.online.get(player.id):
            # Disowned first, so that its clean-up leaves the seat to the new connection.
            previous.player = None
            previous.refuse(RefusedError(Code.REPLACED, "You connected from somewhere else."))
            self._lobby.stop_watching(player)
        if finished is not None:
            self._lobby.revive(player, finished)
        table = self._lobby.table_of(player)
        session.player = player
        seal = self._secret.seal(label_of(token))
        session.send(
            Welcome(
                PROTOCOL, player.name, token, table.code if table else None, admitted.code, seal
            )
        )
        log.info("%s arrived from %s.", player.name, session.address)
        self._lobby.connect(player, session)
        visit = partial(players.note_visit, player, self._services.clock.date())
        self._services.store.run(visit, ignore)


def _digest(password: str) -> bytes:
    # Digests have one length, so the comparison does not tell how long the password is.
    return sha256(unicodedata.normalize("NFC", password.strip()).encode(errors="replace")).digest()
