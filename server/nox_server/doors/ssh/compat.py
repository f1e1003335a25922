"""Every use of asyncssh's undocumented parts, each with its reason."""

from typing import Any

import asyncssh.connection
from asyncssh.auth import ServerAuth, register_auth_method
from asyncssh.connection import SSHServerConnection
from asyncssh.constants import MSG_SERVICE_REQUEST, MSG_USERAUTH_REQUEST
from asyncssh.packet import SSHPacket


class _NoCredentials(ServerAuth):
    """The method "none", which is all that paramiko has without a key or a password.

    Other clients try it before their keys, so they would never be recognised if it let them in.
    """

    @classmethod
    def supported(cls, conn: SSHServerConnection) -> bool:
        return "paramiko" in conn.get_extra_info("client_version", "")

    async def _start(self, packet: SSHPacket) -> None:
        # As an empty password, so that a key which was offered and never proven is forgotten.
        await self._conn.validate_password(self._username, "")
        await self.send_success()


class _LoginRequest(SSHPacket):
    """A login packet whose user name may be in Windows-1252, for which asyncssh would hang up."""

    def get_string(self) -> bytes:
        is_name = len(self.get_consumed_payload()) == 1
        text = super().get_string()
        try:
            return text.decode().encode() if is_name else text
        except UnicodeDecodeError:
            return text.decode("cp1252", "replace").encode()


def _handle_login(conn: SSHServerConnection, kind: int, number: int, packet: SSHPacket) -> Any:
    request = _LoginRequest(packet.get_full_payload())
    request.get_byte()
    return conn._process_userauth_request(kind, number, request)


def _handle_service(conn: SSHServerConnection, kind: int, number: int, packet: SSHPacket) -> None:
    """Grants the login service again: paramiko asks before each attempt, asyncssh allows one."""
    if conn._auth_in_progress:
        conn._next_service = b"ssh-userauth"
    conn._process_service_request(kind, number, packet)


def patch_asyncssh() -> None:
    handlers: dict[int, Any] = {
        MSG_SERVICE_REQUEST: _handle_service,
        MSG_USERAUTH_REQUEST: _handle_login,
    }
    SSHServerConnection._packet_handlers = SSHServerConnection._packet_handlers | handlers
    # SASLprep knows only Unicode 3.2 and refuses mixed directions. The game judges names itself.
    vars(asyncssh.connection)["saslprep"] = str
    register_auth_method(b"none", None, _NoCredentials)  # type: ignore[arg-type]
