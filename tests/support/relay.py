"""A loopback relay in front of a server, which can record, delay or swallow what passes."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from nox_protocol.wire.address import Address


class Relay:
    def __init__(self, target, delay=0, tls=(None, None)):
        """`tls` has the contexts towards the client and the server, for a relay that reads it."""
        self._tls = tls
        self.target, self.delay = target, delay
        self.from_clients = b""
        self.swallowing = set()
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls[0])
        self.address = Address(*self._server.sockets[0].getsockname())
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        while self._writers:
            self._writers.pop().close()

    async def _serve(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(*self.target, ssl=self._tls[1])
            self._writers.append(far_writer)
            await asyncio.gather(
                self._pass(reader, far_writer, "up"), self._pass(far_reader, writer, "down")
            )
        writer.close()

    async def _pass(self, reader, writer, direction):
        later = asyncio.get_running_loop().call_later
        while data := await reader.read(1 << 16):
            if direction == "up":
                self.from_clients += data
            if direction not in self.swallowing:
                later(self.delay, lambda data=data: writer.is_closing() or writer.write(data))
        later(self.delay, writer.close)


@contextmanager
def relay_in_a_thread(target, delay=0):
    """For a test that is not async. Gives the relay, and a way to call it in its own loop."""
    started = Future()

    async def serve():
        async with Relay(target, delay) as relay:
            started.set_result((relay, asyncio.get_running_loop(), done := asyncio.Event()))
            await done.wait()

    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    relay, loop, done = started.result()
    try:
        yield relay, loop.call_soon_threadsafe
    finally:
        loop.call_soon_threadsafe(done.set)
        thread.join()
