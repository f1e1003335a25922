"""How the SSH door vouches for a guest whose client it starts."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(slots=True)
class Ticket:
    address: str
    key: str | None
    """The fingerprint of the public key that the guest proved to hold."""
    signed_in: Callable[[], None]
    """Tells the door, which would otherwise give the guest's place to somebody else."""
    used: bool = False


Tickets = dict[str, Ticket]
"""By the secret that the client presents. Each is valid while its SSH session lasts."""
