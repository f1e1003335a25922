"""The server side of the control channel: takes one signed order from each connection."""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import msgspec

from nox_server.moderation.moderator import Moderator
from nox_server.moderation.orders import Order, Outcome
from nox_server.net.accepting import accepting
from nox_server.net.control.channel import FILE_NAME, LINE_BYTES, LOOPBACK, Contact, Signer, nonce

log = logging.getLogger(__name__)

# Any user of this machine can connect, and must not use up the players' descriptors.
_MOST_UNPROVEN = 16
_PROOF_SECONDS = 5.0
_ORDER_SECONDS = 60.0


@asynccontextmanager
async def taking_orders(folder: Path, moderator: Moderator) -> AsyncIterator[None]:
    listener = _Listener(moderator)
    async with AsyncExitStack() as stack:
        try:
            port = stack.enter_context(socket.create_server((LOOPBACK, 0)))
            await stack.enter_async_context(accepting([port], listener.take))
            stack.callback(_remove, folder / FILE_NAME)
            Contact(port.getsockname()[1], listener.secret).write(folder)
        except OSError as error:
            # A full disk must not keep the games from coming back.
            log.warning("The operator's commands will not work until a restart: %s.", error)
        yield


class _Listener:
    def __init__(self, moderator: Moderator) -> None:
        self.secret = secrets.token_bytes(32)
        self._moderator = moderator
        self._unproven: dict[asyncio.StreamWriter, None] = {}

    async def take(self, connection: socket.socket, address: str) -> None:
        reader, writer = await asyncio.open_connection(sock=connection, limit=LINE_BYTES)
        if len(self._unproven) >= _MOST_UNPROVEN:
            # The oldest goes, so that idle connections cannot lock the operator out.
            oldest = next(iter(self._unproven))
            del self._unproven[oldest]
            oldest.transport.abort()
        self._unproven[writer] = None
        try:
            await self._serve(reader, writer)
        finally:
            writer.transport.abort()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # uvloop raises RuntimeError for a write to a connection that has closed.
        with suppress(OSError, ValueError, RuntimeError, msgspec.MsgspecError):
            try:
                async with asyncio.timeout(_PROOF_SECONDS):
                    signer = Signer(self.secret, await reader.readline(), own := nonce())
                    writer.write(own + signer.sign(b"greeting"))
                    body = signer.verify(b"order", await reader.readline())
            finally:
                self._unproven.pop(writer, None)
            outcomes = asyncio.Queue[Outcome]()
            self._moderator.carry_out(msgspec.json.decode(body, type=Order), outcomes.put_nowait)
            async with asyncio.timeout(_ORDER_SECONDS):
                writer.write(signer.sign(b"outcome", msgspec.json.encode(await outcomes.get())))
                writer.close()
                await writer.wait_closed()


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
