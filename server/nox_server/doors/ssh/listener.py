"""Listens for SSH and lets anyone in, noting the key of whoever has one."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from nox_protocol.wire import limits
from nox_server.doors.guests import Guests
from nox_server.doors.ssh.channel import GuestChannel
from nox_server.storage.key_files import load_key

_LOGIN_SECONDS = 30
_LAST_WORDS_SECONDS = 1
# Enough to tell latecomers that the door is full, without letting strangers pile up.
_SPARE_CONNECTIONS = 32


class _SshServer(asyncssh.SSHServer):
    """Whatever is not overridden here is refused: every kind of forwarding and tunnel."""

    def __init__(self, guests: Guests, connections: set[asyncssh.SSHServerConnection]) -> None:
        self._guests = guests
        self._connections = connections
        self._key: str | None = None
        self._session: GuestChannel | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._connections.add(conn)
        if len(self._connections) > self._guests.capacity + _SPARE_CONNECTIONS:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self._connection)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Anyone can offer anyone's key. It counts only if it is the last one offered and no
        # other way in is tried after it, because then asyncssh has checked its signature.
        self._key = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = None
        return True

    def auth_completed(self) -> None:
        self._proven_key = self._key
        asyncio.get_running_loop().call_later(_LOGIN_SECONDS, self._close_if_idle)

    def session_requested(self) -> Any:
        if self._session is not None:
            return False
        self._session = GuestChannel(self._guests, self._proven_key, self._connection)
        return self._session

    def _close_if_idle(self) -> None:
        if self._session is None or self._session.visit is None:
            self._connection.close()


@asynccontextmanager
async def open_door(sockets: list[socket.socket], guests: Guests, data: Path) -> AsyncIterator[str]:
    """Yields the fingerprint of the host key."""
    key = load_key(data / "ssh_host_key", _new_host_key, asyncssh.read_private_key)
    connections: set[asyncssh.SSHServerConnection] = set()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(guests.end_visits)
        for each in sockets:
            listener = await asyncssh.listen(
                sock=each,
                config=None,
                server_factory=partial(_SshServer, guests, connections),
                server_host_keys=[key],
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                login_timeout=_LOGIN_SECONDS,
                keepalive_interval=limits.PING_AFTER_SECONDS,
                keepalive_count_max=2,
            )
            stack.callback(listener.close)
        yield key.get_fingerprint()
    # Each ssh hangs up by itself once it has shown the last words.
    with suppress(TimeoutError):
        async with asyncio.timeout(_LAST_WORDS_SECONDS):
            for connection in list(connections):
                await connection.wait_closed()
    for connection in list(connections):
        connection.close()


def _new_host_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()
