"""How a door vouches for a guest whose client it starts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol


@dataclass(slots=True)
class Ticket:
    address: str
    key: str | None
    """The fingerprint of the guest's SSH key, or of their browser's secret."""
    signed_in: Callable[[], None]
    """Tells the door, which would otherwise give the guest's place to somebody else."""
    vouched: bool = False
    """The guest has given the password at the door."""
    used: bool = False


Tickets = dict[str, Ticket]
"""By the secret that the client presents. Each is valid while its guest's visit lasts."""


class Visitor(NamedTuple):
    """Somebody at a door who has no ticket yet."""

    address: str
    key: str
    is_waiting: Callable[[], bool]


class Doorman(Protocol):
    tickets: Tickets

    def vouch(
        self, visitor: Visitor, password: str, proof: str, done: Callable[[str | None], None]
    ) -> None:
        """Calls `done` with the proof that they knew the password, or None, unless they left."""
