"""Logs a connection in: answers its `hello` with a `welcome`."""

import logging
import sqlite3
from functools import partial
from itertools import count
from typing import NamedTuple

from nox_protocol import __version__
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Welcome
from nox_protocol.wire.limits import PROTOCOL
from nox_protocol.wire.message import Ping, Pong
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import Hello
from nox_protocol.wire.server_proof import certificate_proof, label_of, proof
from nox_protocol.wire.text import clean_name, name_key
from nox_server.lobby.expiry import UNSEEN_FINISH_SECONDS
from nox_server.lobby.lobby import Lobby
from nox_server.login.guard import Guard
from nox_server.login.identity import Admitted, Claim, identify
from nox_server.login.server_secret import ServerSecret
from nox_server.login.throttle import SkipDelay
from nox_server.login.tickets import Ticket
from nox_server.services import Services
from nox_server.session.reply import Reply
from nox_server.session.session import Session
from nox_server.state.player import Player
from nox_server.storage import games, players, proofs, removals
from nox_server.storage.store import ignore

log = logging.getLogger(__name__)


class _Found(NamedTuple):
    admitted: Admitted
    finished: games.Dated | None
    untold: Reason | None
    machine: str | None
    kin: set[int]


class Handshake:
    def __init__(self, lobby: Lobby, services: Services, secret: ServerSecret) -> None:
        self.guard = Guard(services, secret)
        self._lobby = lobby
        self._services = services
        self._secret = secret
        self._screen_ids = count(-1, -1)

    def answer_ping(self, session: Session, ping: Ping) -> Pong:
        if ping.label is not None and ping.challenge is not None:
            seal = self._secret.seal(ping.label)
            return Pong(
                proof=proof(seal, ping.challenge),
                certificate_proof=certificate_proof(seal, self._services.fingerprint),
            )
        if ping.identify:
            return Pong(
                server=self._secret.server_id,
                tls=self.guard.needs_tls(session),
                password=self._services.settings.password is not None,
                version=__version__,
            )
        return Pong()

    def greet(self, session: Session, hello: Hello, reply: Reply) -> None:
        ticket = self.guard.check_connection(session, hello.ticket)
        log_in = self._log_in_screen if hello.role == "screen" else self._log_in_person
        self.guard.admit(session, hello, reply, partial(log_in, session, hello, ticket, reply))

    def _log_in_person(
        self,
        session: Session,
        hello: Hello,
        ticket: Ticket | None,
        reply: Reply,
        skip_delay: SkipDelay,
    ) -> None:
        claim, date = self._claim(hello, ticket), self._services.clock.date()

        def look_up(database: sqlite3.Connection) -> _Found:
            admitted = identify(claim, self._services.entropy, date, database)
            since = date - UNSEEN_FINISH_SECONDS
            player, machine = admitted.player.id, _machine(ticket, hello)
            if machine and admitted.code:
                # With the new name, so that no failure can come between the two.
                removals.note_device(player, machine, database)
            finished = games.unseen_finish(player, since, database)
            untold, kin = removals.untold(player, database), removals.sharing(machine, database)
            return _Found(admitted, finished, untold, machine, kin)

        def welcome(found: _Found) -> None:
            # Only now is a seat code known to be right, or not to matter.
            skip_delay()
            if session.stage != "closed":
                if ticket:
                    ticket.signed_in()
                self._welcome(session, reply, hello, found)
                if ticket:
                    ticket.chooses_name = True

        def looked_up(found: _Found | RefusedError) -> None:
            if ticket and isinstance(found, RefusedError) and found.reason is Reason.WHO_IS_PLAYING:
                ticket.chooses_name = True
            go_on(found)

        go_on = reply.later(welcome)
        self._services.store.run(look_up, looked_up)

    def _log_in_screen(
        self,
        session: Session,
        hello: Hello,
        ticket: Ticket | None,
        reply: Reply,
        skip_delay: SkipDelay,
    ) -> None:
        def welcome(kin: set[int]) -> None:
            if session.stage == "closed":
                return
            if ticket:
                ticket.signed_in()
            screen = session.player = Player(next(self._screen_ids), "Screen")
            session.stage, session.brief, session.kin = "welcomed", bool(hello.brief), kin
            reply.send(Welcome(PROTOCOL, screen.name, ""))
            self._lobby.connect(screen, session)

        sharing = partial(removals.sharing, _machine(ticket, hello))
        self._services.store.run(sharing, reply.later(welcome))
        skip_delay()

    def _claim(self, hello: Hello, ticket: Ticket | None) -> Claim:
        name = clean_name(hello.name)
        attempt = hello.attempt or self._services.entropy.randbytes(16).hex()
        token = self._secret.token(f"{attempt}:{name_key(name)}")
        if ticket:
            ticket.user = ticket.user or name_key(name)
        return Claim(name, hello.token, hello.code, token, self._secret.seat_code(token), ticket)

    def _welcome(self, session: Session, reply: Reply, hello: Hello, found: _Found) -> None:
        admitted, finished = found.admitted, found.finished
        player = Player(admitted.player.id, admitted.player.name, hello.role == "program")
        token = admitted.token
        if previous := self._lobby.online.get(player.id):
            if hello.unasked and previous.device != admitted.device:
                raise RefusedError(Reason.REPLACED)
            # Disowned first, so that its clean-up leaves the seat to the new connection.
            previous.player = None
            previous.refuse(RefusedError(Reason.REPLACED))
            self._lobby.stop_watching(player)
        if finished is not None:
            self._lobby.reopen_finished(player, finished)
        table, seal = self._lobby.table_of(player), self._secret.seal(label_of(token))
        code = table.code if table else None
        why = RefusedError(found.untold).event() if found.untold and not table else None
        reply.send(Welcome(PROTOCOL, player.name, token, code, admitted.code, seal, why))
        session.kin, session.untold = found.kin | {player.id}, found.untold is not None
        if found.machine and player.id not in found.kin:
            self._services.store.run(
                partial(removals.note_device, player.id, found.machine), ignore
            )
        log.info("%s arrived from %s.", player.name, session.connection.address)
        session.player, session.device, session.stage = player, admitted.device, "welcomed"
        session.brief = bool(hello.brief)
        self._lobby.connect(player, session)
        self._services.store.run(
            partial(_note_visit, admitted, self._services.clock.date()), ignore
        )


def _machine(ticket: Ticket | None, hello: Hello) -> str | None:
    """What stays the same when somebody else plays on this device."""
    if ticket is None:
        return hello.device and f"own {hello.device}"
    # With no key, each visit would be a new device.
    return f"key {ticket.key.split()[0]}" if ticket.key else f"address {ticket.address}"


def _note_visit(admitted: Admitted, date: float, database: sqlite3.Connection) -> None:
    """Apart from the login, which must work on a full disk too."""
    players.note_visit(admitted.player, date, database)
    proofs.note_use(admitted.player, admitted.device, admitted.alias, date, database)
