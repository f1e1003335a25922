"""What an interface is told: the server's messages, and a few that arise in the client."""

from collections.abc import AsyncGenerator
from typing import Protocol

from msgspec import Struct

from nox_client.wording.narration import Phrase
from nox_protocol.wire.message import Message


class Offline(Struct, frozen=True):
    """The link is down and being retried. The next `Welcome` means that it is back."""


class Notice(Struct, frozen=True):
    text: str


class Lesson(Struct, frozen=True):
    title: str
    text: Phrase
    move: str = ""
    """How the move that it asks for is typed in plain mode."""


Happening = Message | Offline | Notice | Lesson


class Source(Protocol):
    """A server, a private server or the tutor."""

    def send(self, message: Message) -> bool: ...

    def happenings(self) -> AsyncGenerator[Happening]: ...
