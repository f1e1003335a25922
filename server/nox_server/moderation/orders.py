"""The operator's commands and their outcomes, as they are sent to the server."""

from typing import Literal

from msgspec import Struct

Verb = Literal["who", "ban", "unban", "release", "close"]


class Order(Struct, frozen=True):
    verb: Verb
    subject: str = ""
    """A name or a code, as it was typed."""


class Outcome(Struct, frozen=True):
    text: str
    failed: bool = False
