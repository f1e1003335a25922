"""A login on a server, which reconnects whenever its connection is lost."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Awaitable
from typing import Any

from msgspec.structs import replace

from nox_client.backends.backend import Connected, Disconnected, Login, Notice, Report
from nox_client.errors import (
    ClientError,
    CodeNeededError,
    ElsewhereError,
    NameNeededError,
    NameTakenError,
    OfflineError,
    PasswordNeededError,
    RequestRefusedError,
    UnreachableError,
    text_of,
)
from nox_client.language import _
from nox_client.net.connection import GarbledError, ServerConnection
from nox_client.net.handshake import Reached, ask, prove, reach, recognise
from nox_client.profile.identity import Identity
from nox_client.profile.naming import solo_name, usual_name
from nox_client.profile.profile import KnownServer, Profile
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Error, Renamed, Welcome
from nox_protocol.wire.exchange import password_hash, seat_code_hash
from nox_protocol.wire.limits import MOVES_PER_FRAME, PROTOCOL
from nox_protocol.wire.message import Answer, Message, Request
from nox_protocol.wire.reasons import Code, Reason
from nox_protocol.wire.requests import AskForReview, Hello, Rename, ReviewMoves
from nox_protocol.wire.text import clean_password

_FIRST_RETRY_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 4.0


class RemoteServer:
    def __init__(self, login: Login, profile: Profile) -> None:
        assert login.address is not None
        self._address = login.address
        self._login = login
        self._profile = profile
        self._connection: ServerConnection | None = None
        self._identity: Identity | None = None
        self._reviewing = asyncio.Lock()
        self._garbled = False

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        if self._connection is None:
            raise OfflineError
        if isinstance(request, AskForReview) and len(request.record.moves) > MOVES_PER_FRAME:
            return self._review_long_game(request)
        if isinstance(request, Rename):
            return self._keep_new_name(self._connection.ask(request))
        return self._connection.ask(request)

    def tell(self, *requests: Request[None]) -> None:
        """Send requests without waiting for them. A refusal comes among the reports."""
        for request in requests:
            asyncio.ensure_future(self.ask(request)).cancel()

    async def reports(self) -> AsyncGenerator[Report]:
        try:
            connection, welcome, identity = await self._connect()
            while True:
                self._connection = connection
                problem = identity.keep(welcome, self._known_server(connection, identity))
                why = text_of(welcome.sent_away) if welcome.sent_away else ""
                yield Connected(welcome.name, welcome.table is not None, why, identity.server)
                if problem is not None:
                    yield Notice(problem)
                try:
                    while True:
                        if (message := await connection.receive()) is None:
                            # The asker takes the answer before anything newer arrives.
                            await asyncio.sleep(0)
                            continue
                        _stop_if_sent_away(message)
                        identity.follow(message)
                        yield message
                except UnreachableError as error:
                    self._allow_one_garble(error)
                self._hang_up()
                yield Disconnected()
                connection, welcome, identity = await self._reconnect()
        finally:
            self._hang_up()
            if self._identity is not None:
                self._identity.release()

    async def _keep_new_name(self, answer: Awaitable[Renamed]) -> Any:
        renamed = await answer
        if self._identity and (problem := self._identity.rename(renamed.name)):
            self._profile.warn(problem)
        return renamed

    async def _review_long_game(self, request: AskForReview) -> Any:
        """Sends the moves in parts, one game at a time: the server joins parts as they come."""
        moves, sent = request.record.moves, 0
        async with self._reviewing:
            while len(moves) - sent > MOVES_PER_FRAME:
                await self.ask(ReviewMoves(sent, moves[sent : sent + MOVES_PER_FRAME]))
                sent += MOVES_PER_FRAME
            rest = replace(request.record, moves=moves[sent:])
            return await self.ask(AskForReview(rest, request.seat, sent))

    def _allow_one_garble(self, error: UnreachableError) -> None:
        """Once may be an accident. After that, reconnecting would only fetch the same again."""
        if isinstance(error, GarbledError):
            if self._garbled:
                raise ClientError(error.text) from error
            self._garbled = True

    async def _reconnect(self) -> tuple[ServerConnection, Welcome, Identity]:
        wait = _FIRST_RETRY_SECONDS
        while True:
            # Jitter, so that a room full of clients does not come back in the same instant.
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            try:
                return await self._connect()
            except UnreachableError:
                wait = min(2 * wait, _LONGEST_RETRY_SECONDS)

    async def _connect(self) -> tuple[ServerConnection, Welcome, Identity]:
        if self._login.code == "" and (name := self._login.name):
            raise CodeNeededError(
                _("To be {name} here, you need their seat code.", name=name), name
            )
        has_secret = bool(self._login.password or self._login.code)
        reached = await reach(self._address, self._profile, has_secret=has_secret)
        connection, server = reached.connection, reached.server
        try:
            if self._identity is None:
                self._identity = self._new_identity(server)
            elif self._identity.server != server:
                raise ClientError(
                    _(
                        "A different server is now at {address}; "
                        "run nox-client again with the address of the one you want.",
                        address=str(connection.address),
                    )
                )
            return connection, await self._log_in(reached, self._identity), self._identity
        except BaseException as error:
            connection.close()
            if isinstance(error, GarbledError):
                self._allow_one_garble(error)
            raise

    def _new_identity(self, server: str) -> Identity:
        login, profile = self._login, self._profile
        if login.watch:
            return Identity(profile, server, "Screen", kept=False, usual=False)
        if login.mode == "solo":
            profile.note_solo_server(server)
            if login.name is None:
                return Identity(profile, server, solo_name(profile, server), usual=False)
        return Identity(profile, server, login.name or usual_name(profile, server))

    async def _log_in(self, reached: Reached, identity: Identity) -> Welcome:
        login, key, connection = self._login, identity.key, reached.connection
        if key is not None:
            await recognise(connection, key)
        token = key.token if key else None
        # Even a token may be answered with a new one, if the server has forgotten it.
        purpose = f"hello {identity.server} {identity.name} {login.code or token}"
        # With the certificate in it, what an impostor is told recovers no real token.
        attempt = self._profile.secret(purpose + (connection.fingerprint or ""))
        try:
            if login.password:
                known = reached.pinned or key is not None or connection.loopback
                await self._prove_password(reached, login.password, known=known)
            if login.code is not None:
                secret = seat_code_hash(login.code)
                # The code is sent only to a server that has shown that it has the hash.
                if not await prove(connection, secret, identity.name, login.ticket):
                    wrong = RefusedError(Reason.WRONG_SEAT_CODE, name=identity.name)
                    raise CodeNeededError(text_of(wrong), identity.name)
            hello = Hello(
                PROTOCOL,
                identity.name,
                token,
                code=login.code,
                attempt=attempt,
                ticket=login.ticket,
                unasked=login.unasked or None,
                device=None if login.mode == "solo" else self._profile.device(identity.server),
                role="screen" if login.watch else "program" if login.program else None,
                brief=True,
            )
            welcome = await ask(connection, hello)
        except RequestRefusedError as error:
            if error.code == Code.BAD_PASSWORD:
                raise PasswordNeededError(error.text) from error
            if error.code == Code.NAME_TAKEN:
                raise NameTakenError(error.text, identity.name) from error
            if error.code == Code.BAD_CODE:
                raise CodeNeededError(error.text, identity.name) from error
            if error.code == Code.BAD_NAME or error.reason is Reason.NAME_BANNED:
                raise NameNeededError(error.text, "") from error
            if error.code == Code.REPLACED:
                raise ElsewhereError from error
            raise
        self._login = replace(login, code=None, unasked=True)
        return welcome

    async def _prove_password(self, reached: Reached, typed: str, *, known: bool) -> None:
        """`known`: it is clear from something else that this server is the one that was meant."""
        try:
            secret = password_hash(clean_password(typed))
        except RefusedError as error:
            raise PasswordNeededError(text_of(error)) from error
        if not reached.has_password:
            if not known:
                raise ClientError(
                    _(
                        "The server at {address} has no password, so it may not be the one "
                        "that you mean. To join it anyway, give no password.",
                        address=str(self._address),
                    )
                )
        elif not await prove(reached.connection, secret, None, self._login.ticket):
            raise ClientError(
                _(
                    "The server at {address} does not know the password, so it is an impostor. "
                    "It has learnt nothing; check the address.",
                    address=str(self._address),
                )
            )

    def _known_server(self, connection: ServerConnection, identity: Identity) -> KnownServer | None:
        # A private server has a new port each time, so there is nothing to remember.
        if self._login.mode == "solo":
            return None
        return KnownServer(identity.server, connection.address, connection.fingerprint, time.time())

    def _hang_up(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def _stop_if_sent_away(message: Message) -> None:
    if isinstance(message, Error) and message.code in (Code.BANNED, Code.RELEASED):
        raise ClientError(text_of(message))
    # Reconnecting would only replace the other connection in its turn.
    if isinstance(message, Error) and message.code == Code.REPLACED:
        raise ElsewhereError
