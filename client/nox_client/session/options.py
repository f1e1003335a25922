"""What the person asked for on the command line."""

from typing import Literal

from msgspec import Struct

from nox_client.profile.profile import Profile
from nox_protocol.game.record import Record
from nox_protocol.wire.address import Address


class Login(Struct, frozen=True):
    address: Address | None = None
    """None until a server has been chosen."""
    name: str | None = None
    password: str | None = None
    code: str | None = None
    ticket: str | None = None
    """From the SSH door, which vouches for its guest with it."""
    mode: Literal["server", "solo", "tutorial"] = "server"

    @property
    def leads_somewhere(self) -> bool:
        return self.address is not None or self.mode != "server"


class Visit(Struct, frozen=True):
    login: Login
    profile: Profile
    ascii: bool = False
    guest: bool = False
    """The person is not this machine's user, and gets the one server's game and nothing else."""
    record: Record | None = None
    """A game to replay instead of playing."""
