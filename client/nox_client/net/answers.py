"""Matches a server's messages to the requests that they answer, which is always in order."""

import asyncio
from collections import deque
from collections.abc import Callable
from types import NoneType
from typing import Any, NamedTuple, get_args

from nox_client.errors import OfflineError, RequestRefusedError
from nox_protocol.wire.codec import REQUESTS, encode
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Error, Tables, View, Welcome
from nox_protocol.wire.frames import HEADER_BYTES
from nox_protocol.wire.limits import CLIENT_FRAME_BYTES
from nox_protocol.wire.message import Message, Ping, Pong, Request
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import Hello, Play

ANSWER_TO: dict[type, type] = {Ping: Pong} | {
    kind: get_args(vars(kind)["__orig_bases__"][0])[0]
    for kind in REQUESTS.values()
    if issubclass(kind, Request)
}
ESSENTIAL = (Pong, Welcome, Tables, View)
"""Without one of these there is nothing to show, so it cannot just be skipped."""
_UNREADABLE = "This client cannot read the server's answer; install the server's version of Nox."
_UNASKED = (Code.REMOVED, Code.REPLACED, Code.BANNED, Code.RELEASED)


class _Asked(NamedTuple):
    request: Message
    answer: asyncio.Future[Any]

    @property
    def fenced(self) -> bool:
        """It has no answer of its own, so a ping follows it. Not a move: pings are limited."""
        return ANSWER_TO[type(self.request)] is NoneType and not isinstance(self.request, Play)

    def ends_with(self, message: Message) -> bool:
        if isinstance(self.request, Play):
            return isinstance(message, View) and message.turn != self.request.turn
        return isinstance(message, Pong if self.fenced else ANSWER_TO[type(self.request)])

    def is_refused_by(self, error: Error) -> bool:
        # A move that the timer beat has ended with that view, ahead of its refusal.
        late = error.code == Code.STALE_TURN and not hasattr(self.request, "turn")
        return not late and (error.code not in _UNASKED or isinstance(self.request, Hello))


class Answers:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._waiting: deque[_Asked] = deque()
        self._probe: asyncio.Future[Any] | None = None
        """A ping that follows a message of an unknown kind, which may have been an answer."""

    def ask(self, request: Message) -> asyncio.Future[Any]:
        asked = _Asked(request, asyncio.get_running_loop().create_future())
        if problem := _why_unsendable(request):
            asked.answer.set_exception(RequestRefusedError(Code.BAD_MESSAGE, problem))
            return asked.answer
        self._waiting.append(asked)
        self._send(request)
        if asked.fenced:
            self._send(Ping())
        return asked.answer

    def claim(self, message: Message) -> bool:
        """Hands an answer to its asker. False for what concerns the whole client, such as views."""
        if self._is_probing() and not isinstance(message, View):
            # Answers keep their order, so the requests that this one passes have had theirs.
            ends = [asked.ends_with(message) for asked in self._waiting]
            for _ in range(ends.index(True) if any(ends) else 0):
                self._give_up_on_first()
        first = self._waiting[0] if self._waiting else None
        if first and isinstance(message, Error) and first.is_refused_by(message):
            if not first.fenced or message.code == Code.TOO_FAST:
                self._waiting.popleft()
            if not first.answer.done():
                first.answer.set_exception(RequestRefusedError.of(message))
                return True
        elif first and first.ends_with(message) and not self._waiting.popleft().answer.done():
            first.answer.set_result(None if first.fenced or isinstance(message, View) else message)
        return type(message) in ANSWER_TO.values()

    def miss(self, kind: type[Message] | None) -> bool:
        """A message could not be read. True if that has ended a request, as its answer would."""
        if self._waiting and ANSWER_TO[type(self._waiting[0].request)] is kind:
            self._give_up_on_first()
            return True
        if self._waiting and kind is None and not self._is_probing():
            self._probe = self.ask(Ping())
            self._probe.cancel()
        return False

    def abandon(self) -> None:
        while self._waiting:
            if not (answer := self._waiting.popleft().answer).done():
                answer.set_exception(OfflineError())

    def _is_probing(self) -> bool:
        return any(asked.answer is self._probe for asked in self._waiting)

    def _give_up_on_first(self) -> None:
        if ANSWER_TO[type(self._waiting[0].request)] in ESSENTIAL:
            raise RefusedError(Reason.NO_TYPE)
        if not (answer := self._waiting.popleft().answer).done():
            answer.set_exception(RequestRefusedError(Code.SERVER_ERROR, _UNREADABLE))


def _why_unsendable(request: Message) -> str | None:
    """A server hangs up on too long a frame, and the request might be sent again for ever."""
    try:
        size = len(encode(request)) - HEADER_BYTES
    except UnicodeEncodeError:
        return "That is not text in this terminal's encoding."
    except OverflowError:
        return "That number is too large."
    return "That is too long to send." if size > CLIENT_FRAME_BYTES else None
