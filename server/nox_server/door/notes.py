"""What the server and its door tell each other, as lines of JSON on a pair of pipes."""

import msgspec
from msgspec import Struct

from nox_protocol.wire.address import Address


class Note(Struct, frozen=True, tag=True):
    pass


class Orders(Note, frozen=True):
    """The server's first note."""

    listeners: list[int]
    """The descriptors that the door has inherited."""
    game: Address
    capacity: int


class SignedIn(Note, frozen=True):
    """The server has welcomed the guest with this ticket."""

    ticket: str


class Opened(Note, frozen=True):
    fingerprint: str


class Arrived(Note, frozen=True):
    """Sent before the guest's client is started, so that the server knows its ticket in time."""

    ticket: str
    address: str
    key: str | None


class Gone(Note, frozen=True):
    ticket: str


class Trouble(Note, frozen=True):
    text: str


def pack(note: Note) -> bytes:
    return msgspec.json.encode(note) + b"\n"


def unpack(line: bytes) -> Note:
    note: Note = msgspec.json.decode(
        line, type=Orders | SignedIn | Opened | Arrived | Gone | Trouble
    )
    return note
