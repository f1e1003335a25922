"""What a server tells about people: who is connected, and how a newcomer joins."""

from msgspec import Struct

from nox_protocol.wire.message import Count, Event, TableId
from nox_protocol.wire.tournaments import TournamentListing


class Person(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    table: TableId | None = None
    """Nil in the lobby, and at a private table."""
    watching: bool = False
    program: bool = False


class People(Event, frozen=True, tag="people", omit_defaults=True):
    people: tuple[Person, ...]
    next: Count | None = None


class Invitation(Event, frozen=True, tag="invitation", omit_defaults=True):
    """How a newcomer on the server's network gets in."""

    command: str
    ssh: str | None = None
    web: str | None = None
    key: str | None = None
    """What the page takes in place of the password. It is the last part of `web` too."""


class Crowd(Event, frozen=True, tag="crowd"):
    """A summary of who is connected. Its size is bounded, since it goes to all in the lobby."""

    count: Count
    people: tuple[Person, ...]
    tournaments: tuple[TournamentListing, ...] = ()
