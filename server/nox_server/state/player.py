"""A person whom the server knows."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from nox_protocol.game.strength import KINDS, Kind, strength_of


class Player(Struct, frozen=True, gc=False, omit_defaults=True):
    id: int
    name: str
    program: bool = False
    """Its `hello` said so."""

    @property
    def is_screen(self) -> bool:
        """A screen for the room has an id only while it is connected, and is never stored."""
        return self.id < 0

    def as_in(self, names: Mapping[int, str]) -> "Player":
        return Player(self.id, names.get(self.id, self.name), self.program)


class Device(NamedTuple):
    """What somebody has signed in with: a token, or the key by which a door knows them."""

    kind: Literal["token", "key"]
    secret: str
    """An SSH key is public, so its door adds a space and a secret that is not in the database."""


def bot_name(kind: Kind) -> str:
    kind = KINDS[strength_of(kind) - 1]
    return f"Strength {kind} bot" if isinstance(kind, int) else f"{kind.capitalize()} bot"
