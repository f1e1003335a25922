"""Numbers each request, and hands the message that repeats its `id` to whoever asked."""

import asyncio
from collections.abc import Callable
from itertools import count
from types import NoneType
from typing import Any, get_args

from nox_client.errors import OfflineError, RequestRefusedError
from nox_client.language import Text, _
from nox_protocol.wire.codec import REQUESTS, encode
from nox_protocol.wire.events import Done, Error
from nox_protocol.wire.frames import HEADER_BYTES
from nox_protocol.wire.limits import CLIENT_FRAME_BYTES
from nox_protocol.wire.message import Message, Ping, Pong, Request
from nox_protocol.wire.reasons import Code
from nox_protocol.wire.tournaments import Tournament


def _declared_answer(kind: type) -> type[Message]:
    answer: type = get_args(vars(kind)["__orig_bases__"][0])[0]
    return Done if answer is NoneType else answer


ANSWER_TO: dict[type, type[Message]] = {Ping: Pong} | {
    kind: _declared_answer(kind) for kind in REQUESTS.values() if issubclass(kind, Request)
}
ONLY_ANSWERS = frozenset(ANSWER_TO.values()) - {Tournament}
"""The events that never come unasked."""


class Answers:
    def __init__(self, send: Callable[[Message, int], None]) -> None:
        self._send = send
        self._ids = count(1)
        self._waiting: dict[int, tuple[type[Message], asyncio.Future[Any]]] = {}

    def ask(self, request: Message) -> asyncio.Future[Any]:
        answer, request_id = asyncio.get_running_loop().create_future(), next(self._ids)
        if problem := _why_unsendable(request, request_id):
            answer.set_exception(RequestRefusedError(Code.BAD_MESSAGE, problem))
        else:
            self._waiting[request_id] = ANSWER_TO[type(request)], answer
            self._send(request, request_id)
        return answer

    def expected(self, request_id: int) -> type[Message] | None:
        """The kind of answer that this request is waiting for. None if it is not waiting."""
        return self._waiting[request_id][0] if request_id in self._waiting else None

    def resolve(self, request_id: int, message: Message | None) -> bool:
        """End a request with `message`, None if unreadable. False if its asker has cancelled."""
        expected, answer = self._waiting.pop(request_id)
        if answer.done():
            return False
        if isinstance(message, Error):
            answer.set_exception(RequestRefusedError.of(message))
        elif isinstance(message, expected):
            answer.set_result(None if expected is Done else message)
        else:
            unreadable = _(
                "This client cannot read the server's answer; install the server's version of Nox."
            )
            answer.set_exception(RequestRefusedError(Code.SERVER_ERROR, unreadable))
        return True

    def abandon(self) -> None:
        """Fail every request that is waiting, because the connection is gone."""
        waiting, self._waiting = self._waiting, {}
        for _expected, answer in waiting.values():
            if not answer.done():
                answer.set_exception(OfflineError())


def _why_unsendable(request: Message, request_id: int) -> Text | None:
    """A server hangs up on too long a frame, and the request might be sent again for ever."""
    try:
        size = len(encode(request, request_id)) - HEADER_BYTES
    except UnicodeEncodeError:
        return _("That is not text in this terminal's encoding.")
    except OverflowError:
        return _("That number is too large.")
    return _("That is too long to send.") if size > CLIENT_FRAME_BYTES else None
