"""Checks a connection's address, TLS and password before it may log in."""

import hmac
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Proof
from nox_protocol.wire.exchange import Exchange, password_hash
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import Confirm, Hello, Prove
from nox_server.login import identity, outsiders
from nox_server.login.server_secret import ServerSecret
from nox_server.login.throttle import SkipDelay, Throttle
from nox_server.login.tickets import Ticket, Tickets, Visitor
from nox_server.services import Services
from nox_server.session.reply import Reply
from nox_server.session.session import Session

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Proving:
    """An exchange that waits for the client's confirmation."""

    confirmation: str
    skip_delay: SkipDelay
    name: str | None
    """Whose seat code it is about. None if it is about the password."""


class Guard:
    def __init__(self, services: Services, secret: ServerSecret) -> None:
        self.tickets: Tickets = {}
        self.outsider_log = outsiders.OutsiderLog(services.clock)
        self._services = services
        self._password = services.settings.password
        self._secret = secret
        self._throttle = Throttle(services.clock)
        self._proving: dict[Session, _Proving] = {}

    def needs_tls(self, session: Session) -> bool:
        return self._services.settings.tls or not session.connection.loopback

    def admit(
        self, session: Session, hello: Hello, reply: Reply, admitted: Callable[[SkipDelay], None]
    ) -> None:
        """Calls `admitted` with what to call if any seat code turns out to be right."""
        if not hello.password:
            self._require_password(session)

        def check(skip_delay: SkipDelay) -> None:
            if session.stage == "closed":
                skip_delay()
                return
            if hello.password and not self._is_password(hello.password):
                raise self._wrong_password(session)
            session.stage = "naming"
            if hello.code is None:
                skip_delay()
            admitted(skip_delay)

        if hello.code is not None or (hello.password and self._password):
            self._throttle.in_turn(session.connection.address, reply.later(check))
        else:
            check(lambda: None)

    def prove(self, session: Session, request: Prove, reply: Reply) -> None:
        self.check_connection(session, request.ticket)
        if not session.connection.encrypted:
            raise RefusedError(Reason.PROOF_NEEDS_TLS)
        if request.name is not None:
            self._require_password(session)
        elif self._password is None:
            raise RefusedError(Reason.NO_PASSWORD)
        services, asked = self._services, self._services.clock.now()

        def answer(skip_delay: SkipDelay, secret: bytes | None) -> None:
            if session.stage == "closed":
                skip_delay()
                return
            session.discount_stall(services.clock.now() - asked)
            # A name that nobody has looks like a wrong code.
            secret = secret or services.entropy.randbytes(32)
            exchange = Exchange("server", secret, services.fingerprint, services.entropy.randbytes)
            expected = exchange.finish(request.share)
            self._proving[session] = _Proving(expected.client, skip_delay, request.name)
            reply.send(Proof(exchange.share, expected.server))

        def find_secret(skip_delay: SkipDelay) -> None:
            if request.name is None:
                answer(skip_delay, password_hash(self._password or ""))
            else:
                look_up = partial(identity.code_hash_of, request.name, request.label)
                services.store.run(look_up, reply.later(partial(answer, skip_delay)))

        # The answer tells whether the guess was right, so it is this that waits its turn.
        self._throttle.in_turn(session.connection.address, reply.later(find_secret))

    def confirm(self, session: Session, request: Confirm) -> None:
        if (proving := self._proving.pop(session, None)) is None:
            raise RefusedError(Reason.PROVE_FIRST)
        if not hmac.compare_digest(request.confirmation, proving.confirmation):
            if proving.name is None:
                raise self._wrong_password(session)
            raise RefusedError(Reason.WRONG_SEAT_CODE, name=proving.name)
        proving.skip_delay()
        session.stage = "naming"

    def forget(self, session: Session) -> None:
        self._proving.pop(session, None)

    def vouch(
        self, visitor: Visitor, guess: str, proof: str, done: Callable[[str | None], None]
    ) -> None:
        """Calls `done` with a browser's proof that it may enter, or None, unless it has left."""
        password = self._password
        # The proof outlives a restart, but not a change of the password.
        own = self._secret.browser_proof(visitor.key, password_hash(password or "").hex())

        def check(skip_delay: SkipDelay) -> None:
            if not visitor.is_waiting():
                skip_delay()
            elif self._is_key(guess) or (visitor.encrypted and self._is_password(guess)):
                skip_delay()
                done(own)
            else:
                log.warning("A wrong password or key came from %s.", visitor.address)
                done(None)

        if password is None or hmac.compare_digest(proof.encode(), own.encode()):
            done(own)
        elif guess:
            self._throttle.in_turn(visitor.address, check)
        else:
            done(None)

    def check_connection(self, session: Session, ticket_secret: str | None) -> Ticket | None:
        connection = session.connection
        if ticket := self.tickets.get(ticket_secret or ""):
            # The door has judged the guest's address.
            connection.address, session.at_door = ticket.address, True
        elif ticket_secret:
            # Without their key, a new guest's name would go to a token that nobody keeps.
            raise RefusedError(Reason.VISIT_OVER)
        elif connection.outsider and self._password is None:
            self.outsider_log.turned_away(connection.address)
            raise RefusedError(Reason.OUTSIDER)
        if self.needs_tls(session) and not connection.encrypted:
            raise RefusedError(Reason.TLS_REQUIRED)
        if ticket and ticket.vouched:
            session.stage = "naming"
        return ticket

    def _require_password(self, session: Session) -> None:
        if self._password is not None and session.stage == "connected":
            raise RefusedError(Reason.PASSWORD_NEEDED)

    def _is_password(self, guess: str) -> bool:
        # Hashes have one length, so the comparison does not tell how long the password is.
        return self._password is None or hmac.compare_digest(
            password_hash(guess), password_hash(self._password)
        )

    def _is_key(self, guess: str) -> bool:
        key = self._secret.invitation_key(self._password or "")
        return hmac.compare_digest(guess.replace(" ", "").replace("-", "").encode(), key.encode())

    def _wrong_password(self, session: Session) -> RefusedError:
        log.warning("A wrong password came from %s.", session.connection.address)
        return RefusedError(Reason.WRONG_PASSWORD)
