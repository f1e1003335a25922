"""What the person asked for on the command line."""

from msgspec import Struct

from nox_client.profile.profile import Profile
from nox_protocol.wire.address import Address


class Login(Struct, frozen=True):
    address: Address | None = None
    """None until a server has been chosen."""
    name: str | None = None
    password: str | None = None
    code: str | None = None
    ticket: str | None = None
    """From the SSH door, which vouches for its guest with it."""


class Visit(Struct, frozen=True):
    login: Login
    profile: Profile
    ascii: bool = False
    guest: bool = False
    """The person is not this machine's user, and gets the one server's game and nothing else."""
