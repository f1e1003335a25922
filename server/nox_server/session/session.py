"""One connection, without its socket: frames in, one request at a time, frames out."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Literal, Protocol

from nox_protocol.wire import limits
from nox_protocol.wire.codec import decode_request, encode, request_id_of
from nox_protocol.wire.errors import CLOSING_CODES, RefusedError
from nox_protocol.wire.events import Done
from nox_protocol.wire.frames import Fields, FrameReader
from nox_protocol.wire.message import Message, Ping
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import Play
from nox_server.clock import Clock
from nox_server.feed import Feed
from nox_server.session.reply import Reply
from nox_server.state.player import Device, Player

PING = encode(Ping())
# Room for the largest frame; more than that waits in the kernel, which slows the sender down.
_BACKLOG_BYTES = 2 * limits.CLIENT_FRAME_BYTES


Stage = Literal["connected", "naming", "welcomed", "closed"]
"""How far the login has got. "naming" is past the password, and may be thinking of a free name."""
_Work = Literal["idle", "handling", "waiting"]
"""No request is taken until the one before has ended, so answers keep their order."""
_Input = Literal["flowing", "paused", "ended"]


class Connection(Protocol):
    """What a session needs of its socket. No method calls back into the session."""

    address: str
    loopback: bool
    outsider: bool
    """It comes from the internet."""
    encrypted: bool
    backlogged: int
    """How many pieces of its input wait for their turn."""

    def write(self, data: bytes) -> None: ...
    def set_reading(self, reading: bool) -> None: ...
    def close(self) -> None:
        """Send what has been written, then hang up."""


class Router(Protocol):
    def handle(self, session: "Session", message: Message, reply: Reply) -> None: ...
    def session_ended(self, session: "Session") -> None: ...


@dataclass(slots=True, eq=False)
class Session:
    connection: Connection
    _router: Router
    _clock: Clock
    player: Player | None = None
    device: Device | None = None
    kin: Set[int] = frozenset()
    """All who have played on the same device."""
    untold: bool = False
    """Why its person was sent from a table is kept, until they show that they have heard."""
    stage: Stage = "connected"
    at_door: bool = False
    brief: bool = False
    """It can read `tournament_news`."""
    moves_to_review: bytes = b""
    feeds: tuple[Feed, ...] = ()
    _work: _Work = "idle"
    _request_id: int | None = None
    """The `id` of the request that is being handled, until a message has carried it back."""
    _input: _Input = "flowing"
    _reader: FrameReader = field(default_factory=lambda: FrameReader(limits.CLIENT_FRAME_BYTES))
    _allowance: float = limits.MESSAGE_BURST
    _refund: int = 0
    _opened: float = 0
    _heard: float = 0
    _pinged: float = 0
    _resumed: float = 0

    def __post_init__(self) -> None:
        self._opened = self._heard = self._pinged = self._resumed = self._clock.now()

    def receive(self, data: bytes) -> None:
        if self.stage != "closed":
            self._reader.feed(data)
            self._drain()

    def finish(self) -> None:
        """Handle the peer's end of input: answer what it has sent, then close."""
        self._input = "ended"
        self._drain()

    def send(self, message: Message) -> None:
        self.send_frame(encode(message))

    def answer(self, message: Message) -> None:
        """Send the answer to the request that is being handled."""
        self.send_frame(encode(message, self._request_id))
        self._request_id = None

    def send_frame(self, frame: bytes) -> None:
        for feed in self.feeds:
            feed.catch_up(self)
        self.write(frame)

    def write(self, frames: bytes) -> None:
        """Send frames for a feed, without first catching up on the feeds."""
        if self.stage != "closed":
            self.connection.write(frames)

    def refuse(self, refusal: RefusedError) -> None:
        """Send an error that answers no request, and hang up if it is of that kind."""
        self.send(refusal.event())
        self._close_if_fatal(refusal)

    def _close_if_fatal(self, refusal: RefusedError) -> None:
        if refusal.code in CLOSING_CODES or self._allowance <= -limits.MESSAGE_BURST:
            self.close()

    def discount_stall(self, seconds: float) -> None:
        """Do not count as the peer's silence the `seconds` in which the server was not reading."""
        self._opened += seconds
        self._resumed = min(max(self._heard, self._resumed) + seconds, self._clock.now())

    def check_heartbeat(self, now: float) -> None:
        # First, because every connection is checked in one go and no move is served meanwhile.
        if now - self._heard < limits.PING_AFTER_SECONDS and self.player is not None:
            return
        idle = self._work == "idle"
        if idle and self.stage == "connected" and now - self._opened >= limits.HELLO_SECONDS:
            self.refuse(RefusedError(Reason.NO_HELLO, seconds=round(limits.HELLO_SECONDS)))
        elif idle and now - max(self._heard, self._resumed) >= limits.DEAD_AFTER_SECONDS:
            self.refuse(RefusedError(Reason.SILENT, seconds=round(limits.DEAD_AFTER_SECONDS)))
        elif now - max(self._heard, self._pinged) >= limits.PING_AFTER_SECONDS:
            self._pinged = now
            self.send_frame(PING)

    def close(self) -> None:
        if self.stage != "closed":
            self.abandon()
            self._router.session_ended(self)

    def abandon(self) -> None:
        """Hang up and tell nobody, as when the whole server is stopping."""
        self.stage = "closed"
        self.connection.close()

    def request_ended(self, refusal: RefusedError | None) -> None:
        work, self._work = self._work, "idle"
        # While it waited, its answers to pings could not be read.
        self._resumed = self._clock.now()
        if refusal is None:
            self._allowance += self._refund
            if self._request_id is not None:
                self.answer(Done())
        else:
            refusal = refusal if self._allowance >= 0 else _too_fast()
            self.answer(refusal.event())
            self._close_if_fatal(refusal)
        if work == "waiting" and (len(self._reader) or self._input == "ended"):
            self._drain()

    def _drain(self) -> None:
        while self._work == "idle" and self.stage != "closed":
            try:
                if (fields := self._reader.read()) is None:
                    break
            except RefusedError as bad_frame:
                self.refuse(bad_frame)
                break
            self._work, reply = "handling", Reply(self)
            reply.run(self._take, reply, fields)
            if self._work == "handling":
                self._work = "waiting"
        wanted: _Input = "paused" if len(self._reader) > _BACKLOG_BYTES else "flowing"
        if self._input == "ended" and self._work == "idle":
            self.close()
        elif self._input not in (wanted, "ended") and self.stage != "closed":
            self._input = wanted
            self.connection.set_reading(wanted == "flowing")

    def _take(self, reply: Reply, fields: Fields) -> None:
        # Only a whole frame is a sign of life, so dripping bytes does not keep a connection.
        now = self._clock.now()
        earned = (now - self._heard) * limits.MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, limits.MESSAGE_BURST) - 1
        self._heard = now
        self._request_id = request_id_of(fields)
        message = decode_request(fields)
        # A legal move is never limited, so it is let through and then costs nothing.
        self._refund = 1 if isinstance(message, Play) else 0
        if self._allowance < 0 and not self._refund:
            raise _too_fast()
        self._router.handle(self, message, reply)


def _too_fast() -> RefusedError:
    return RefusedError(Reason.TOO_FAST, most=limits.MESSAGES_PER_SECOND)
