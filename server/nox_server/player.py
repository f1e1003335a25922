"""A person whom the server knows."""

from msgspec import Struct


class Player(Struct, frozen=True, gc=False):
    id: int
    name: str
