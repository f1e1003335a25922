"""The client side of the control channel: sends one order to a data folder's server."""

import socket
import time
from contextlib import ExitStack
from pathlib import Path

import msgspec

from nox_server.moderation.orders import Order, Outcome
from nox_server.net.control.channel import LINE_BYTES, LOOPBACK, Contact, Signer, nonce

_GREETING_SECONDS = 3.0
# An order may wait several times for a database that another program has locked.
_OUTCOME_SECONDS = 30.0
_OUTCOME_BYTES = 64 * 1024 * 1024
_FAILURES = (OSError, ValueError, msgspec.MsgspecError)
_NO_ANSWER = "The server took the command but did not answer; see its log, and try again."


def send_order(order: Order, folder: Path) -> Outcome | None:
    """The order's outcome, or None if the server was not reached and nothing was sent."""
    with ExitStack() as stack:
        try:
            contact, deadline = Contact.read(folder), time.monotonic() + _GREETING_SECONDS
            link = socket.create_connection((LOOPBACK, contact.port), _GREETING_SECONDS)
            lines = _Lines(stack.enter_context(link))
            link.sendall(own := nonce())
            signer = Signer(contact.secret, own, lines.read(LINE_BYTES, deadline))
            signer.verify(b"greeting", lines.read(LINE_BYTES, deadline))
        except _FAILURES:
            return None
        try:
            link.sendall(signer.sign(b"order", msgspec.json.encode(order)))
            line = lines.read(_OUTCOME_BYTES, time.monotonic() + _OUTCOME_SECONDS)
            return msgspec.json.decode(signer.verify(b"outcome", line), type=Outcome)
        except _FAILURES:
            return Outcome(_NO_ANSWER, failed=True)


class _Lines:
    """Reads lines by a deadline. A socket's own timeout starts again with each byte."""

    def __init__(self, link: socket.socket) -> None:
        self._link = link
        self._unread = bytearray()

    def read(self, most: int, deadline: float) -> bytes:
        while not (end := self._unread.find(b"\n") + 1):
            if len(self._unread) > most or (left := deadline - time.monotonic()) <= 0:
                raise ConnectionError
            self._link.settimeout(left)
            if not (data := self._link.recv(1 << 16)):
                raise ConnectionError
            self._unread += data
        line, self._unread = bytes(self._unread[:end]), self._unread[end:]
        return line
