"""Listens for SSH and lets anyone in, noting the key of whoever has one."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from functools import partial
from hashlib import sha256
from typing import Any

import asyncssh

from nox_server.doors.guests import Guests
from nox_server.doors.ssh.channel import GuestChannel
from nox_server.doors.ssh.compat import patch_asyncssh
from nox_server.doors.ssh.forking import ForkServer
from nox_server.storage.key_files import load_key

log = logging.getLogger(__name__)

# A person may be asking the host about the fingerprint, or looking for a key's passphrase.
_LOGIN_SECONDS = 600
_CLOSING_SECONDS = 1
# Enough to tell a hall of latecomers that the door is full, within the usual 1024 open files.
_SPARE_CONNECTIONS = 256

_Connections = dict[asyncssh.SSHServerConnection, "_SshServer"]
"""The open connections, oldest first."""


class _SshServer(asyncssh.SSHServer):
    """One SSH connection's login. It allows one session, and no forwarding or tunnel."""

    def __init__(
        self, guests: Guests, forks: ForkServer, connections: _Connections, secret: str
    ) -> None:
        self._guests, self._forks, self._secret = guests, forks, secret
        self._connections = connections
        self._key: str | None = None
        self._session: GuestChannel | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    @property
    def idle(self) -> bool:
        return self._session is None or self._session.visit not in self._guests.visits

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        peer, own = (conn.get_extra_info(end) for end in ("peername", "sockname"))
        self._admitted = bool(peer and own) and self._guests.admits(peer[0], own[0])
        self._connections[conn] = self
        if len(self._connections) > self._guests.capacity + _SPARE_CONNECTIONS:
            # An outsider goes, or the oldest, so that silent connections cannot shut the door.
            idle = (server for server in self._connections.values() if server.idle)
            first = min(idle, key=lambda server: server._admitted)
            oldest = first._connection
            del self._connections[oldest]
            if first._admitted:
                log.error("too many are waiting to log in, so the earliest was dropped.")
            oldest.disconnect(
                asyncssh.DISC_TOO_MANY_CONNECTIONS, "Too many are waiting at this door; try again."
            )

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.pop(self._connection, None)
        if self._idle_timer is not None:
            self._idle_timer.cancel()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Anyone can offer anyone's key. It counts only if it is the last one offered and no
        # other way in is tried after it, because then asyncssh has checked its signature.
        self._key = f"{key.get_fingerprint()} {self._secret}"
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = None
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        # For clients that know no other way. The game asks for the server's password itself.
        self._key = None
        return True

    def auth_completed(self) -> None:
        self._proven_key = self._key
        self._idle_timer = asyncio.get_running_loop().call_later(
            _LOGIN_SECONDS, self._close_if_idle
        )

    def session_requested(self) -> Any:
        if self._session is not None:
            return False
        self._session = GuestChannel(self._guests, self._forks, self._proven_key, self._connection)
        return self._session

    def _close_if_idle(self) -> None:
        if self.idle:
            self._connection.close()


@asynccontextmanager
async def open_door(sockets: list[socket.socket], guests: Guests) -> AsyncIterator[str]:
    """Serves SSH on `sockets`, and yields the fingerprint of the host key."""
    patch_asyncssh()
    key = load_key(guests.data / "ssh_host_key", _new_host_key, asyncssh.read_private_key)
    secret = sha256(key.export_private_key("pkcs8-der")).hexdigest()
    connections: _Connections = {}
    async with AsyncExitStack() as stack:
        forks = await stack.enter_async_context(aclosing(ForkServer()))
        await forks.open()
        stack.push_async_callback(guests.end_visits)
        for each in sockets:
            listener = await asyncssh.listen(
                sock=each,
                config=None,
                server_factory=partial(_SshServer, guests, forks, connections, secret),
                server_host_keys=[key],
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                login_timeout=_LOGIN_SECONDS,
                backlog=socket.SOMAXCONN,
                # Its default drops people at random once ten are logging in.
                max_startups=None,
            )
            stack.callback(listener.close)
        yield key.get_fingerprint()
    # Each ssh hangs up by itself once it has shown the closing message.
    with suppress(TimeoutError):
        async with asyncio.timeout(_CLOSING_SECONDS):
            for connection in list(connections):
                await connection.wait_closed()
    for connection in list(connections):
        connection.close()


def _new_host_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()
