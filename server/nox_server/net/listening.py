"""Opens the listening sockets, all on one port."""

import errno
import socket
import sys

from nox_protocol.wire.address import Address
from nox_server.settings import StartError

BACKLOG = 4096
# Asked for any port, the system may pick one that is free for IPv4 and taken for IPv6.
_TRIES_FOR_ANY_PORT = 10
_FAMILY_MISSING = (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL, errno.EPROTONOSUPPORT)


def listen(host: str | None, port: int, flag: str) -> list[socket.socket]:
    """Sockets for `host`, or for every interface. `flag` is how the operator picks another port."""
    tries = _TRIES_FOR_ANY_PORT if port == 0 else 1
    while True:
        try:
            return _bind_all(host, port)
        except (OSError, UnicodeError) as error:
            tries -= 1
            if tries == 0:
                raise StartError(_explain(error, host, port, flag)) from error


def bound_address(listener: socket.socket) -> Address:
    return Address(*listener.getsockname()[:2])


def _bind_all(host: str | None, port: int) -> list[socket.socket]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    problem = OSError()
    for family, _, _, _, (address, _, *scope) in sorted(set(found)):
        try:
            place = (address, port, *scope)
            sockets.append(socket.create_server(place, family=family, backlog=BACKLOG))
        except OSError as error:
            problem = error
            if error.errno not in _FAMILY_MISSING:
                break
        else:
            # Connections inherit it. asyncio sets it only on sockets that name their protocol.
            sockets[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = bound_address(sockets[0]).port
    else:
        if sockets:
            return sockets
    for opened in sockets:
        opened.close()
    raise problem


def _explain(error: Exception, host: str | None, port: int, flag: str) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use; stop what is on it, or choose another with {flag}."
    if number == errno.EACCES and sys.platform == "win32":
        return (
            f"Windows keeps port {port} for something else, often Hyper-V, WSL or Docker; "
            f"choose another with {flag}."
        )
    if number == errno.EACCES and port > 1023:
        return f"A policy of this system forbids port {port}; choose another with {flag}."
    if number == errno.EACCES:
        return f"This user may not listen on port {port}; choose one above 1023 with {flag}."
    if isinstance(error, socket.gaierror | UnicodeError) or number == errno.EADDRNOTAVAIL:
        return f"{host!r} is not an address of this machine; check --host, or leave it out."
    return f"Cannot listen on port {port} ({error}); try another with {flag}."
