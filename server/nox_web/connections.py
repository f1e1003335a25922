"""Holds connections for aiohttp, which by itself would hold any number of them."""

import asyncio
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from aiohttp import web

# Enough for a hall of phones to load the page, within the usual 1024 open files.
_SPARE_CONNECTIONS = 256
_HANDSHAKE_SECONDS = 10


class Connections:
    def __init__(self) -> None:
        self._spare: dict[int, socket.socket] = {}
        """Those that carry no visit, oldest first, by descriptor."""

    async def take(
        self, server: web.Server, tls: ssl.SSLContext | None, connection: socket.socket, peer: str
    ) -> None:
        self._add(connection)
        await asyncio.get_running_loop().connect_accepted_socket(
            server, connection, ssl=tls, ssl_handshake_timeout=_HANDSHAKE_SECONDS if tls else None
        )

    def cutter(self, request: web.Request) -> Callable[[], None]:
        return partial(_cut, self._of(request))

    @contextmanager
    def reserved(self, request: web.Request) -> Iterator[None]:
        """Meanwhile the request's connection is not dropped for a newcomer."""
        connection = self._spare.pop(self._of(request).fileno())
        try:
            yield
        finally:
            if connection.fileno() >= 0:
                self._add(connection)

    def cut_spare(self) -> None:
        for connection in self._spare.values():
            _cut(connection)

    def _of(self, request: web.Request) -> socket.socket:
        own = request.get_extra_info("socket")
        if own is None or own.fileno() not in self._spare:
            raise ConnectionResetError
        return self._spare[own.fileno()]

    def _add(self, connection: socket.socket) -> None:
        self._spare = {number: each for number, each in self._spare.items() if each.fileno() >= 0}
        self._spare[connection.fileno()] = connection
        if len(self._spare) > _SPARE_CONNECTIONS:
            # The oldest goes, so that connections which say nothing cannot shut the door.
            _cut(self._spare.pop(next(iter(self._spare))))


def _cut(connection: socket.socket) -> None:
    # Beneath the transport, whose own close waits for ever for a peer that does not read.
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
