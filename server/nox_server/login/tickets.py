"""Tickets: secrets that tell the server who a guest of the SSH or web door is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True)
class Ticket:
    address: str
    key: str | None
    """The fingerprint of the guest's SSH key, or of their browser's secret."""
    signed_in: Callable[[], None]
    """Tells the door, which would otherwise give the guest's place to somebody else."""
    vouched: bool = False
    """The guest has given the password or the key at the door."""
    user: str | None = None
    """The name that the guest came with, as a key."""
    chooses_name: bool = False
    """The guest has been told or asked who they are, so the name in a `hello` is meant."""


Tickets = dict[str, Ticket]
"""By the secret that the client presents. Each is valid while its guest's visit lasts."""


class Visitor(NamedTuple):
    """Somebody at a door who has no ticket yet."""

    address: str
    key: str
    encrypted: bool
    is_waiting: Callable[[], bool]
