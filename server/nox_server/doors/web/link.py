"""A page's WebSocket, with its limits. Sending never waits, so no page can hold up its client."""

import sys
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from enum import IntEnum

from aiohttp import WSMsgType, web

from nox_server.doors.web.allowance import Allowance

# Room for a chat line or a password in any script.
LARGEST_MESSAGE = 8 * 1024
# Several whole screens of the largest size. A page that is further behind gets a fresh one.
_UNSENT_BYTES = 1024 * 1024
# A dragging finger sends one for each cell that it crosses. A long one counts as several.
_MESSAGES_PER_SECOND, _MESSAGE_BURST, _MESSAGE_LENGTH = 150, 500, 256
_PING_SECONDS = 5
_CLOSING_SECONDS = 1


class Closing(IntEnum):
    """After those from 4000 the page waits for a tap. After any other it reconnects."""

    GOING_AWAY = 1001
    ENDED = 4000
    OTHER_TAB = 4001
    FULL = 4002
    TOO_FAST = 4003


class TooFastError(Exception):
    pass


class Link:
    def __init__(self, request: web.Request, cut: Callable[[], None]) -> None:
        self.cut = cut
        self._request = request
        self.response = web.WebSocketResponse(
            heartbeat=_PING_SECONDS,
            max_msg_size=LARGEST_MESSAGE,
            timeout=_CLOSING_SECONDS,
            compress=False,
            # Its own answers would escape both limits.
            autoping=False,
            # Beyond this it would wait for the page to read.
            writer_limit=sys.maxsize,
        )

    async def lines(self) -> AsyncIterator[bytes]:
        """What the page says to its client, a line for each message."""
        allowance = Allowance(_MESSAGES_PER_SECOND, _MESSAGE_BURST)
        async for message in self.response:
            if message.type is WSMsgType.ERROR:
                return
            if not allowance.spend(1 + len(message.data) // _MESSAGE_LENGTH):
                raise TooFastError
            if message.type is WSMsgType.TEXT:
                yield message.data.replace("\n", " ").replace("\r", " ").encode() + b"\n"
            elif message.type is WSMsgType.BINARY:
                # The page's way to find out that the link is alive.
                await self._send(b"", WSMsgType.BINARY)
            elif message.type is WSMsgType.PING:
                await self._send(bytes(message.data), WSMsgType.PONG)

    async def say(self, line: str) -> None:
        await self._send(line.encode(), WSMsgType.TEXT)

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
