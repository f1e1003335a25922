"""The line of JSON that `nox-server --attached` prints first, for the client that started it."""

from msgspec import Struct

from nox_protocol.wire.address import Address


class Started(Struct, frozen=True, tag=True):
    address: Address


class NotStarted(Struct, frozen=True, tag=True):
    problem: str
    folder_in_use: bool = False


class SeatCode(Struct, frozen=True, tag=True):
    """The outcome of `--seat-code`."""

    code: str
