"""What a door tells the server, as lines of JSON. A line back is a signed-in ticket, or a probe."""

import os
import sys
from contextlib import suppress

import msgspec
from msgspec import Struct

from nox_protocol.wire.address import Address

PROBE = "?"


class Setup(Struct, frozen=True):
    """Given to the door on its command line."""

    listeners: list[int]
    """The descriptors that the door has inherited."""
    game: Address
    capacity: int


class Opened(Struct, frozen=True, tag=True):
    fingerprint: str


class Arrived(Struct, frozen=True, tag=True):
    """Sent before the guest's client is started, so that the server knows its ticket in time."""

    ticket: str
    address: str
    key: str | None


class Gone(Struct, frozen=True, tag=True):
    ticket: str


class Problem(Struct, frozen=True, tag=True):
    text: str


class Alive(Struct, frozen=True, tag=True):
    """The answer to a probe."""


FromDoor = Opened | Arrived | Gone | Problem | Alive
decode = msgspec.json.Decoder(FromDoor).decode


def tell_server(message: FromDoor) -> None:
    # The server may be gone, and the guests are still to be seen out.
    with suppress(OSError):
        os.write(sys.stdout.fileno(), msgspec.json.encode(message) + b"\n")
