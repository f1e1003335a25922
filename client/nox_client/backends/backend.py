"""What a back end is, what leads to one, and what it reports besides a server's events."""

from collections.abc import AsyncGenerator, Awaitable
from typing import Any, Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from nox_client.language import Words
from nox_protocol.wire.address import Address
from nox_protocol.wire.message import Answer, Message, Request
from nox_protocol.wire.requests import PlayOn, Practise


class Login(Struct, frozen=True):
    address: Address | None = None
    """None until a server has been chosen."""
    name: str | None = None
    password: str | None = None
    code: str | None = None
    """A seat code of `name`. Empty if the name is theirs, and the code has yet to be asked for."""
    ticket: str | None = None
    """From a door, which vouches for its guest with it."""
    table: str | None = None
    """The code of a table or a tournament to go straight to."""
    watch: bool = False
    """A screen for the room, which finds games to show by itself."""
    plan: Practise | PlayOn | None = None
    """A game against bots to start on arrival."""
    mode: Literal["server", "solo", "none"] = "server"
    """With "none" there is only what the client was started to show, such as a puzzle."""
    afterwards: "Login | None" = None
    """Where to go back to when this ends or fails."""
    keyless: bool = False
    """A guest with no SSH key, or of an sshd, whom only a seat code can bring back."""
    unasked: bool = False
    """It is coming back by itself, and must not take over from another device."""
    program: bool = False
    """It is no person who plays."""

    def detour(self, **changes: Any) -> "Login":
        return replace(self, code=None, afterwards=self, **changes)


class Connected(Struct, frozen=True):
    name: str
    table_follows: bool = True
    sent_away: Words = ""
    """Why the person is no longer at their table."""
    server: str = ""


class Disconnected(Struct, frozen=True):
    """The link is down and being retried."""


class Notice(Struct, frozen=True):
    text: Words
    good: bool = False


Report = Message | Connected | Disconnected | Notice


class Backend(Protocol):
    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        """Raises OfflineError rather than keep it for later, so no move is ever sent twice."""

    def reports(self) -> AsyncGenerator[Report]:
        """All that answers no request. Raises ClientError when it cannot go on."""
