"""What a door and the server tell each other, as lines of JSON."""

import os
import sys
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from nox_protocol.wire.address import Address

Door = Literal["ssh", "web"]
TITLES: dict[Door, str] = {"ssh": "SSH door", "web": "web door"}


class Setup(Struct, frozen=True):
    """A door's settings, given on its command line."""

    door: Door
    listeners: list[int]
    """The descriptors that the door has inherited."""
    addresses: list[Address]
    """Where it is to listen by itself, on a system where it can inherit none."""
    game: Address
    capacity: int
    host: str | None
    tls: bool
    has_password: bool
    public_url: str | None


class Opened(Struct, frozen=True, tag=True):
    fingerprint: str


class Arrived(Struct, frozen=True, tag=True):
    """Sent before the guest's client is started, so that the server knows its ticket in time."""

    ticket: str
    address: str
    key: str | None
    vouched: bool


class Knock(Struct, frozen=True, tag=True):
    """Asks the server to check a guest's password or key."""

    number: int
    address: str
    key: str
    encrypted: bool
    guess: str
    """At the invitation's key or, if the link is encrypted, at the password."""
    proof: str


class Withdrawn(Struct, frozen=True, tag=True):
    """Whoever knocked has left without waiting for the answer."""

    number: int


class Gone(Struct, frozen=True, tag=True):
    ticket: str


class TurnedAway(Struct, frozen=True, tag=True):
    address: str


class Problem(Struct, frozen=True, tag=True):
    text: str
    details: str = ""
    """A bug's traceback."""


class Alive(Struct, frozen=True, tag=True):
    """The answer to a probe."""


class Probe(Struct, frozen=True, tag=True):
    pass


class SignedIn(Struct, frozen=True, tag=True):
    ticket: str


class Answer(Struct, frozen=True, tag=True):
    """The server's answer to a `Knock`."""

    number: int
    proof: str | None


FromDoor = Opened | Arrived | Knock | Withdrawn | Gone | TurnedAway | Problem | Alive
ToDoor = Probe | SignedIn | Answer
from_door = msgspec.json.Decoder(FromDoor).decode
to_door = msgspec.json.Decoder(ToDoor).decode


def tell_server(message: FromDoor) -> None:
    # The server may be gone, and the guests are still to be seen out.
    with suppress(OSError):
        os.write(sys.stdout.fileno(), msgspec.json.encode(message) + b"\n")
