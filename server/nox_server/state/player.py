"""A person whom the server knows."""

from msgspec import Struct

from nox_protocol.wire.message import Level


class Player(Struct, frozen=True, gc=False):
    id: int
    name: str


def bot_name(level: Level) -> str:
    return f"{level.capitalize()} bot"
