"""From a `hello` to a `welcome`."""

import hmac
import logging
import sqlite3
import unicodedata
from collections.abc import Callable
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
from nox_server.login.throttle import Excuse, Throttle
from nox_server.login.tickets import Tickets, Visitor
from nox_server.services import Services
from nox_server.session.reply import Reply
from nox_server.session.session import Session
from nox_server.storage import games, players
from nox_server.storage.store import ignore

log = logging.getLogger(__name__)

_Found = tuple[players.Admitted, games.Dated | None]


class Handshake:
    def __init__(self, lobby: Lobby, services: Services, secret: ServerSecret) -> None:
        self.tickets: Tickets = {}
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

    def greet(self, session: Session, hello: Hello, reply: Reply) -> None:
        settings = self._services.settings
        if ticket := self.tickets.get(hello.ticket or ""):
            session.link.address = ticket.address
            hello = replace(hello, password=settings.password) if ticket.vouched else hello
        if settings.tls and not session.link.encrypted:
            raise RefusedError(Code.TLS_REQUIRED, "This server takes only TLS connections.")
        if settings.password is not None and not hello.password:
            raise RefusedError(Code.BAD_PASSWORD, "This server needs its password.")
        if settings.password is None and hello.code is None:
            self._check(session, reply, hello, excuse=lambda: None)
        else:
            check = reply.later(partial(self._check, session, reply, hello))
            self._throttle.in_turn(session.link.address, check)

    def vouch(
        self, visitor: Visitor, password: str, proof: str, done: Callable[[str | None], None]
    ) -> None:
        # The proof outlives a restart, but not a change of the password.
        wanted = self._services.settings.password
        own = self._secret.browser_proof(visitor.key, _digest(wanted or "").hex())

        def check(excuse: Excuse) -> None:
            if not visitor.is_waiting():
                excuse()
            elif self._is_password(password, visitor.address):
                excuse()
                done(own)
            else:
                done(None)

        if wanted is None or hmac.compare_digest(_digest(proof), _digest(own)):
            done(own)
        elif password:
            self._throttle.in_turn(visitor.address, check)
        else:
            done(None)

    def _check(self, session: Session, reply: Reply, hello: Hello, excuse: Excuse) -> None:
        if session.stage == "closed":
            excuse()
            return
        if not self._is_password(hello.password or "", session.link.address):
            raise RefusedError(Code.BAD_PASSWORD, "That is not this server's password.")
        if hello.code is None:
            excuse()
        session.stage = "naming"
        claim = self._claim(hello)
        date = self._services.clock.date()

        def look_up(database: sqlite3.Connection) -> _Found:
            admitted = players.identify(claim, date, database)
            since = date - UNSEEN_FINISH_SECONDS
            return admitted, games.unseen_finish(admitted.player.id, since, database)

        def welcome(found: _Found) -> None:
            # Only now is a seat code known to be right.
            excuse()
            self._welcome(session, reply, hello, found)

        self._services.store.run(look_up, reply.later(welcome))

    def _is_password(self, guess: str, address: str) -> bool:
        password = self._services.settings.password
        right = password is None or hmac.compare_digest(_digest(guess), _digest(password))
        if not right:
            log.warning("A wrong password came from %s.", address)
        return right

    def _claim(self, hello: Hello) -> players.Claim:
        name = clean_name(hello.name)
        attempt = hello.attempt or self._services.entropy.randbytes(16).hex()
        token = self._secret.token(f"{attempt}:{name_key(name)}")
        claim = players.Claim(name, hello.token, hello.code, token, self._secret.seat_code(token))
        if ticket := self.tickets.get(hello.ticket or ""):
            return replace(claim, ssh_key=ticket.key, any_name=not ticket.used)
        return claim

    def _welcome(self, session: Session, reply: Reply, hello: Hello, found: _Found) -> None:
        if session.stage == "closed":
            return
        if ticket := self.tickets.get(hello.ticket or ""):
            ticket.used = True
            ticket.signed_in()
        admitted, finished = found
        player, token = admitted.player, admitted.token
        if previous := self._lobby.online.get(player.id):
            # Disowned first, so that its clean-up leaves the seat to the new connection.
            previous.player = None
            previous.refuse(RefusedError(Code.REPLACED, "You connected from somewhere else."))
            self._lobby.stop_watching(player)
        if finished is not None:
            self._lobby.revive(player, finished)
        table, seal = self._lobby.table_of(player), self._secret.seal(label_of(token))
        code = table.code if table else None
        reply.send(Welcome(PROTOCOL, player.name, token, code, admitted.code, seal))
        log.info("%s arrived from %s.", player.name, session.link.address)
        session.player, session.stage = player, "welcomed"
        self._lobby.connect(player, session)
        visit = partial(players.note_visit, player, self._services.clock.date())
        self._services.store.run(visit, ignore)


def _digest(password: str) -> bytes:
    # Digests have one length, so the comparison does not tell how long the password is.
    return sha256(unicodedata.normalize("NFC", password.strip()).encode(errors="replace")).digest()
