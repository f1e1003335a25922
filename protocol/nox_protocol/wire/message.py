"""What every message has in common, and the kinds of field that several of them use."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from nox_protocol.game.move import MAX_SEATS, MIN_SEATS

Speed = Literal["slow", "normal", "fast", "instant"]
Phase = Literal["waiting", "playing", "over"]
Topic = Literal["settings", "results", "puzzles", "missed"]
SeatCount = Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)]
Count = Annotated[int, Meta(ge=0, le=2**62)]
Chance = Annotated[int, Meta(ge=0, le=1000)]
"""In thousandths."""
Seconds = Annotated[float, Meta(ge=0, le=1e6)]
TableId = Annotated[str, Meta(max_length=64)]
Secret = Annotated[str, Meta(max_length=1024)]
Share = Annotated[str, Meta(pattern=r"\A[0-9a-f]{66}\Z")]
Answer = TypeVar("Answer", covariant=True)


class Message(Struct, frozen=True, gc=False, tag_field="type"):
    """The base of all messages. A subclass's tag is its `type`, and its annotations validate it."""


class Request(Message, Generic[Answer], frozen=True):
    """From a client. Declaring a subclass is all it takes to have it decoded and validated.

    `Answer` is the event that answers it, or None if it has no answer of its own and gets `done`.
    """


class Event(Message, frozen=True):
    """A message from a server. Declaring a subclass is all it takes to have it decoded."""


class Ping(Message, frozen=True, tag="ping", omit_defaults=True):
    """Before its `hello`, a client may use the optional fields to learn who the server is."""

    identify: bool | None = None
    label: Secret | None = None
    challenge: Secret | None = None


class Pong(Message, frozen=True, tag="pong", omit_defaults=True):
    server: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")] | None = None
    """The server's id, which stays the same when its address changes."""
    proof: Secret | None = None
    certificate_proof: Secret | None = None
    tls: bool | None = None
    """True if the server takes a `hello` from this address only inside TLS."""
    password: bool | None = None
    """True if the server has one."""
    version: str | None = None
