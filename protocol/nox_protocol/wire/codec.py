"""Messages to frames and back, following their declarations."""

import msgpack
import msgspec

from nox_protocol.game.cards import Card
from nox_protocol.wire import requests  # noqa: F401 - it declares messages
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import View
from nox_protocol.wire.frames import Fields, frame
from nox_protocol.wire.limits import PROTOCOL
from nox_protocol.wire.message import Event, Message, Ping, Pong, Request
from nox_protocol.wire.text import harmless


def _by_type(direction: type[Message]) -> dict[object, type[Message]]:
    kinds: list[type[Message]] = [Ping, Pong, *direction.__subclasses__()]
    return {kind.__struct_config__.tag: kind for kind in kinds}


REQUESTS = _by_type(Request)
EVENTS = _by_type(Event)

# One packer saves a buffer for each message. Like the rest of a program's protocol state,
# it belongs to the event loop's thread.
_packer = msgpack.Packer()
_pack_struct = msgspec.msgpack.Encoder().encode
# Two items without their map's header. Nothing that a person chooses comes before them in a view.
_NO_SEAT = _pack_struct({"you": None, "hand": ()})[1:]


def encode(message: Message) -> bytes:
    return frame(_packer.pack(msgspec.to_builtins(message)))


def decode_request(fields: Fields) -> Message:
    """A client's message. Refuses it with `bad_message` or `bad_protocol`."""
    name = _type_of(fields)
    if name == "hello":
        # First, because another version's hello may have other fields.
        _check_version(fields.get("protocol"))
    if name not in REQUESTS:
        raise RefusedError(Code.BAD_MESSAGE, f"There is no message of type {name[:40]!r}.")
    return _validate(fields, REQUESTS[name])


def decode_event(fields: Fields) -> Message | None:
    """A server's message, or None for a type that this version does not know."""
    kind = EVENTS.get(_type_of(fields))
    if kind is View:
        # What may be nil may also be absent.
        fields = dict.fromkeys(("you", "active", "last")) | fields
    return None if kind is None else _validate(fields, kind)


class ViewEncoder:
    """Encodes what everyone at a table sees once, then adds each receiver's own cards."""

    __slots__ = ("_after", "_before")

    def __init__(self, public: View) -> None:
        """`public` is a spectator's view."""
        # Every move makes one, and this takes a quarter of the time of `encode`.
        self._before, _, self._after = _pack_struct(public).partition(_NO_SEAT)

    def for_seat(self, you: int | None, hand: tuple[Card, ...]) -> bytes:
        return frame(self._before + _pack_struct({"you": you, "hand": hand})[1:] + self._after)


def _type_of(fields: Fields) -> str:
    name = fields.get("type")
    if not isinstance(name, str):
        raise RefusedError(Code.BAD_MESSAGE, "A message needs a `type` that is a string.")
    return name


def _validate(fields: Fields, kind: type[Message]) -> Message:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        reason = harmless(str(error)[:200])
        raise RefusedError(Code.BAD_MESSAGE, f"Bad `{fields['type']}`: {reason}.") from error


def _check_version(version: object) -> None:
    if type(version) is int and version != PROTOCOL:
        older = "server" if version > PROTOCOL else "client"
        raise RefusedError(
            Code.BAD_PROTOCOL,
            f"The server speaks protocol {PROTOCOL} and the client speaks {version}, "
            f"so upgrade the {older}.",
        )
