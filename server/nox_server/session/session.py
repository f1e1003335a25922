"""One connection, without its socket: frames in, one request at a time, frames out."""

import logging
from collections.abc import Callable
from typing import Protocol

from nox_protocol.wire import limits
from nox_protocol.wire.codec import decode_request, encode
from nox_protocol.wire.errors import CLOSING_CODES, Code, RefusedError
from nox_protocol.wire.events import Error
from nox_protocol.wire.frames import Fields, FrameReader
from nox_protocol.wire.message import Message, Ping
from nox_protocol.wire.requests import Play
from nox_server.clock import Clock
from nox_server.state.player import Player

log = logging.getLogger(__name__)

_PING = encode(Ping())
# Room for the largest frame; more than that waits in the kernel, which slows the sender down.
_BACKLOG_BYTES = 2 * limits.CLIENT_FRAME_BYTES
_TOO_FAST = f"Slow down: the server takes {limits.MESSAGES_PER_SECOND} messages a second."


class Link(Protocol):
    """The socket's side. None of these calls back into the session before it returns."""

    @property
    def address(self) -> str: ...

    @property
    def encrypted(self) -> bool: ...

    def write(self, data: bytes) -> None: ...

    def set_reading(self, reading: bool) -> None: ...

    def close(self) -> None:
        """Send what has been written, then hang up."""


class Router(Protocol):
    def handle(self, session: "Session", message: Message) -> None:
        """Answer at once, raise RefusedError, or `hold` the session and answer later."""

    def session_ended(self, session: "Session") -> None: ...


class Session:
    __slots__ = (
        "_allowance",
        "_clock",
        "_draining",
        "_finished",
        "_heard",
        "_held",
        "_opened",
        "_paused",
        "_pinged",
        "_reader",
        "_resumed",
        "_server",
        "_uncharged",
        "address",
        "greeted",
        "link",
        "open",
        "player",
    )

    def __init__(self, link: Link, server: Router, clock: Clock) -> None:
        self.link = link
        self.address = link.address
        self.player: Player | None = None
        self.open = True
        self.greeted = False
        """A `hello` got past the password. The person may still be thinking of a free name."""
        self._server = server
        self._clock = clock
        self._reader = FrameReader(limits.CLIENT_FRAME_BYTES)
        self._opened = self._heard = self._pinged = self._resumed = clock.now()
        self._allowance = float(limits.MESSAGE_BURST)
        self._held = self._draining = self._paused = self._uncharged = self._finished = False

    def receive(self, data: bytes) -> None:
        if self.open:
            self._reader.feed(data)
            self._drain()

    def finish(self) -> None:
        """The peer will send no more. What it has sent still counts."""
        self._finished = True
        self._drain()

    def send(self, message: Message) -> None:
        self.send_frame(encode(message))

    def send_frame(self, frame: bytes) -> None:
        if self.open:
            self.link.write(frame)

    def hold(self) -> Callable[[RefusedError | None], None]:
        """Take no request until the returned function is called, so answers keep their order."""
        self._held = True
        return self._resume

    def refuse(self, refusal: RefusedError) -> None:
        self.send(Error(refusal.code, str(refusal)))
        if refusal.code in CLOSING_CODES or self._allowance <= -limits.MESSAGE_BURST:
            self.close()

    def check_heartbeat(self, now: float) -> None:
        # First, because every connection is checked in one go and no move is served meanwhile.
        if now - self._heard < limits.PING_AFTER_SECONDS and self.player is not None:
            return
        if not self.greeted and not self._held and now - self._opened >= limits.HELLO_SECONDS:
            self._time_out(f"Say hello within {limits.HELLO_SECONDS:g} seconds of connecting.")
        elif not self._held and now - max(self._heard, self._resumed) >= limits.DEAD_AFTER_SECONDS:
            self._time_out(f"Nothing came from you for {limits.DEAD_AFTER_SECONDS:g} seconds.")
        elif now - max(self._heard, self._pinged) >= limits.PING_AFTER_SECONDS:
            self._pinged = now
            self.send_frame(_PING)

    def close(self) -> None:
        if self.open:
            self.open = False
            self.link.close()
            self._server.session_ended(self)

    def abandon(self) -> None:
        """Hang up and tell nobody, because the whole server is stopping."""
        self.open = False
        self.link.close()

    def _resume(self, refusal: RefusedError | None) -> None:
        # While it was held, its answers to pings could not be read.
        self._held, self._resumed = False, self._clock.now()
        uncharged, self._uncharged = self._uncharged, False
        if refusal is not None:
            within_limit = not uncharged or self._spend()
            self.refuse(refusal if within_limit else RefusedError(Code.TOO_FAST, _TOO_FAST))
        if len(self._reader) or self._finished:
            self._drain()

    def _drain(self) -> None:
        if self._draining:
            return
        self._draining = True
        while self.open and not self._held:
            try:
                fields = self._reader.read()
                if fields is None:
                    break
                self._take(fields)
            except RefusedError as refusal:
                self._resume(refusal)
            except Exception:
                log.exception("A message from %s could not be handled.", self.address)
                self._resume(RefusedError(Code.SERVER_ERROR, "The server hit a bug; see its log."))
        self._draining = False
        if self._finished and not self._held:
            self.close()
        if self.open and self._paused != (len(self._reader) > _BACKLOG_BYTES):
            self._paused = not self._paused
            self.link.set_reading(not self._paused)

    def _take(self, fields: Fields) -> None:
        # Only a whole frame is a sign of life, so dripping bytes does not keep a connection.
        now = self._clock.now()
        earned = (now - self._heard) * limits.MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, limits.MESSAGE_BURST)
        self._heard = now
        # A legal move is never limited, so a message is charged once it proves to be no such thing.
        self._uncharged = True
        message = decode_request(fields)
        if not isinstance(message, Play):
            self._uncharged = False
            if not self._spend():
                raise RefusedError(Code.TOO_FAST, _TOO_FAST)
        self._server.handle(self, message)

    def _time_out(self, reason: str) -> None:
        self.refuse(RefusedError(Code.TIMED_OUT, reason))

    def _spend(self) -> bool:
        self._allowance -= 1
        return self._allowance >= 0
