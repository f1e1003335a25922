"""The line of JSON that tells a client forked for a door which guest it is to be."""

from msgspec import Struct


class Launch(Struct, frozen=True):
    arguments: list[str]
    environment: dict[str, str]
    home: str
