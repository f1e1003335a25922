"""A page's WebSocket, with its limits. Sending never waits, so no page can hold up the others."""

import sys
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

import msgspec
from aiohttp import WSMsgType, web

from nox_web.allowance import Allowance

# Room for a chat line or a password in any script.
LARGEST_MESSAGE = 8 * 1024
# Some ten whole pages. A page that is further behind gets a fresh one.
_UNSENT_BYTES = 256 * 1024
# A key that is held down sends 30 a second. A long message counts as several.
_MESSAGES_PER_SECOND, _MESSAGE_BURST, _MESSAGE_LENGTH = 40, 120, 256
# The answer has half as long, which must be enough on the slowest network.
_PING_SECONDS = 10
_CLOSING_SECONDS = 1


class Closing(IntEnum):
    """After those from 4000 the page waits for a tap. After any other it reconnects."""

    GOING_AWAY = 1001
    ENDED = 4000
    OTHER_TAB = 4001
    FULL = 4002
    TOO_FAST = 4003
    FAULT = 4004


class TooFastError(Exception):
    pass


class Link:
    def __init__(self, request: web.Request, cut: Callable[[], None]) -> None:
        self.cut = cut
        self._request = request
        self._allowance = Allowance(_MESSAGES_PER_SECOND, _MESSAGE_BURST)
        self.response = web.WebSocketResponse(
            heartbeat=_PING_SECONDS,
            max_msg_size=LARGEST_MESSAGE,
            timeout=_CLOSING_SECONDS,
            # Compressed together with somebody else's chat, a hand would show in the length.
            compress=False,
            # Its own answers would escape both limits.
            autoping=False,
            # Beyond this it would wait for the page to read.
            writer_limit=sys.maxsize,
        )

    async def messages(self, kind: Any) -> AsyncIterator[Any]:
        """What the page says. Whatever is not of this kind is passed over."""
        async for message in self.response:
            if message.type is WSMsgType.ERROR:
                return
            if not self._allowance.spend(1 + len(message.data) // _MESSAGE_LENGTH):
                raise TooFastError
            if message.type is WSMsgType.TEXT:
                try:
                    said = msgspec.json.decode(message.data, type=kind)
                except (msgspec.MsgspecError, UnicodeError, RecursionError):
                    continue
                yield said
            elif message.type is WSMsgType.BINARY:
                # The page's way to find out that the link is alive.
                await self._send(b"", WSMsgType.BINARY)
            elif message.type is WSMsgType.PING:
                await self._send(bytes(message.data), WSMsgType.PONG)

    async def say(self, message: object) -> None:
        await self._send(msgspec.json.encode(message), WSMsgType.TEXT)

    async def close(self, closing: Closing) -> None:
        await self.response.close(code=closing, drain=False)

    async def _send(self, data: bytes, kind: WSMsgType) -> None:
        transport = self._request.transport
        if transport is None or transport.is_closing():
            return
        if transport.get_write_buffer_size() > _UNSENT_BYTES:
            self.cut()
        else:
            with suppress(ConnectionError):
                await self.response.send_frame(data, kind)
