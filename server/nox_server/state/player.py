"""A person whom the server knows."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from nox_protocol.wire.message import Level


class Player(Struct, frozen=True, gc=False):
    id: int
    name: str

    @property
    def is_screen(self) -> bool:
        """A screen for the room has an id only while it is connected, and is never stored."""
        return self.id < 0

    def as_in(self, names: Mapping[int, str]) -> "Player":
        return Player(self.id, names.get(self.id, self.name))


class Device(NamedTuple):
    """What somebody has signed in with: a token, or the key by which a door knows them."""

    kind: Literal["token", "key"]
    secret: str
    """An SSH key is public, so its door adds a space and a secret that is not in the database."""


def bot_name(level: Level) -> str:
    return f"{level.capitalize()} bot"
