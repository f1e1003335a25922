"""Takes connections from listening sockets.

asyncio's own servers will not do: on Windows they close the listener when a peer resets before it
is accepted (CPython issue 93821), so one phone could shut a port for good.
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from nox_server.net.listening import BACKLOG

# An error may also mean that no descriptor is free, which trying again at once would not mend.
_RETRY_SECONDS = 0.02

AcceptHandler = Callable[[socket.socket, str], Awaitable[object]]
"""Is given a new connection, which it then owns, and its peer's address."""


@asynccontextmanager
async def accepting(listeners: Iterable[socket.socket], take: AcceptHandler) -> AsyncIterator[None]:
    """Accept connections until exit, then close the listeners and cancel unfinished `take`s."""
    loop, tasks = asyncio.get_running_loop(), set[asyncio.Task[None]]()

    async def hand_over(connection: socket.socket, address: str) -> None:
        # The peer may have gone already, or hang up in the middle of a TLS handshake.
        with suppress(OSError):
            await take(connection, address)

    async def accept(listener: socket.socket) -> None:
        with listener:
            listener.setblocking(False)
            listener.listen(BACKLOG)
            while True:
                try:
                    connection, peer = await loop.sock_accept(listener)
                except OSError:
                    await asyncio.sleep(_RETRY_SECONDS)
                    continue
                tasks.add(task := asyncio.create_task(hand_over(connection, peer[0])))
                task.add_done_callback(tasks.discard)
                # A queue of newcomers must not hold up those who are in.
                await asyncio.sleep(0)

    tasks.update(asyncio.create_task(accept(each)) for each in listeners)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
