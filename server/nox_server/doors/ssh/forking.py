"""The door's end of `nox_client.fork_server`, whose children share most of their memory."""

import asyncio
import os
import socket
from contextlib import suppress
from subprocess import DEVNULL

import msgspec

from nox_protocol.wire.launch import Launch
from nox_server.doors.ssh.client_command import PYTHON, inherited_environment

# The first guest may have to wait for the imports, on a busy machine.
_FORK_SECONDS = 15


class ForkedClient:
    """A client process made by the fork server. Its control socket closes when it ends."""

    def __init__(self, pid: int, said: asyncio.StreamReader, control: asyncio.StreamWriter) -> None:
        self._pid = pid
        self._ended = asyncio.create_task(self._hear_status(said, control))

    async def wait(self) -> int:
        """Its exit status, which is negative if it was killed."""
        return await asyncio.shield(self._ended)

    def send_signal(self, number: int) -> None:
        if not self._ended.done():
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)

    @staticmethod
    async def _hear_status(said: asyncio.StreamReader, control: asyncio.StreamWriter) -> int:
        try:
            return int(await said.read() or -1)
        except ConnectionError:
            return -1
        finally:
            control.close()


class ForkServer:
    """Runs the fork server in the door's process group, and replaces it if it is lost."""

    def __init__(self) -> None:
        self._running: tuple[asyncio.subprocess.Process, socket.socket] | None = None
        self._turn = asyncio.Lock()

    async def open(self) -> socket.socket:
        if self._running is None:
            near, far = socket.socketpair()
            with far:
                process = await asyncio.create_subprocess_exec(
                    *(*PYTHON, "nox_client.fork_server"),
                    stdin=far.fileno(),
                    stdout=DEVNULL,
                    stderr=DEVNULL,
                    env=inherited_environment(),
                )
            self._running = process, near
        return self._running[1]

    async def aclose(self) -> None:
        if self._running is not None:
            (process, orders), self._running = self._running, None
            orders.close()
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def start(self, launch: Launch, terminal: int) -> ForkedClient:
        """Fork a client. Raises OSError. If cancelled, a child already forked ends by itself."""
        async with self._turn:
            try:
                return await self._fork(launch, terminal)
            except OSError:
                await self.aclose()
                return await self._fork(launch, terminal)

    async def _fork(self, launch: Launch, terminal: int) -> ForkedClient:
        orders = await self.open()
        near, far = socket.socketpair()
        with far:
            said, control = await asyncio.open_connection(sock=near)
            try:
                socket.send_fds(orders, [b"!"], [far.fileno(), terminal])
                far.close()
                pid = await _hear_pid(said)
            except BaseException:
                control.close()
                raise
        control.write(msgspec.json.encode(launch) + b"\n")
        return ForkedClient(pid, said, control)


async def _hear_pid(said: asyncio.StreamReader) -> int:
    try:
        # In Python 3.11 `wait_for` swallows a cancellation that comes together with the line.
        async with asyncio.timeout(_FORK_SECONDS):
            line = await said.readline()
    except TimeoutError:
        raise TimeoutError("the process that forks it hangs") from None
    if not line:
        raise ConnectionError("the process that forks it has died")
    return int(line)
