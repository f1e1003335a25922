"""Matches a server's messages to the requests that they answer, which is always in order."""

import asyncio
from collections import deque
from collections.abc import Callable
from types import NoneType
from typing import Any, NamedTuple, get_args

from nox_client.errors import OfflineError, RequestRefusedError
from nox_protocol.wire.codec import REQUESTS
from nox_protocol.wire.errors import Code
from nox_protocol.wire.events import Error, View
from nox_protocol.wire.message import Message, Ping, Pong, Request
from nox_protocol.wire.requests import Play

ANSWER_TO: dict[type, type] = {Ping: Pong} | {
    kind: get_args(vars(kind)["__orig_bases__"][0])[0]
    for kind in REQUESTS.values()
    if issubclass(kind, Request)
}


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
        return not late and error.code not in (Code.REMOVED, Code.REPLACED)


class Answers:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._waiting: deque[_Asked] = deque()

    def ask(self, request: Message) -> asyncio.Future[Any]:
        asked = _Asked(request, asyncio.get_running_loop().create_future())
        self._waiting.append(asked)
        self._send(request)
        if asked.fenced:
            self._send(Ping())
        return asked.answer

    def claim(self, message: Message) -> bool:
        """Hands an answer to its asker. False for what concerns the whole client, such as views."""
        first = self._waiting[0] if self._waiting else None
        if first and isinstance(message, Error) and first.is_refused_by(message):
            if not first.fenced or message.code == Code.TOO_FAST:
                self._waiting.popleft()
            if not first.answer.done():
                first.answer.set_exception(RequestRefusedError(message.code, message.message))
                return True
        elif first and first.ends_with(message) and not self._waiting.popleft().answer.done():
            first.answer.set_result(None if first.fenced or isinstance(message, View) else message)
        return type(message) in ANSWER_TO.values()

    def abandon(self) -> None:
        while self._waiting:
            if not (answer := self._waiting.popleft().answer).done():
                answer.set_exception(OfflineError())
