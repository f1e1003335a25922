"""Messages to frames and back, following their declarations."""

import msgspec

from nox_protocol.wire import requests  # noqa: F401 - it declares messages
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import View
from nox_protocol.wire.frames import Fields, frame
from nox_protocol.wire.limits import PROTOCOL
from nox_protocol.wire.message import Event, Message, Ping, Pong, Request
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import harmless


def _by_type(direction: type[Message]) -> dict[object, type[Message]]:
    kinds: list[type[Message]] = [Ping, Pong, *direction.__subclasses__()]
    return {kind.__struct_config__.tag: kind for kind in kinds}


REQUESTS = _by_type(Request)
EVENTS = _by_type(Event)

_pack = msgspec.msgpack.Encoder().encode
_packed_fields = msgspec.msgpack.Decoder(dict[str, msgspec.Raw]).decode


def encode(message: Message, request_id: int | None = None) -> bytes:
    body = _pack(message)
    if request_id is not None:
        body = _pack({**_packed_fields(body), "id": request_id})
    return frame(body)


def request_id_of(fields: Fields) -> int | None:
    """The `id` that any request may carry, and that its answer repeats."""
    request_id = fields.get("id")
    if request_id is not None and type(request_id) is not int:
        raise RefusedError(Reason.BAD_ID)
    return request_id


def decode_request(fields: Fields) -> Message:
    """A client's message. Refuses it with `bad_message` or `bad_protocol`."""
    name = _type_of(fields)
    if name == "hello":
        # First, because another version's hello may have other fields.
        _check_version(fields.get("protocol"))
    if name not in REQUESTS:
        raise RefusedError(Reason.UNKNOWN_TYPE, type=repr(name[:40]))
    return _validate(fields, REQUESTS[name])


def decode_event(fields: Fields) -> Message | None:
    """A server's message, or None for a type that this version does not know."""
    kind = EVENTS.get(_type_of(fields))
    if kind is View:
        # What may be nil may also be absent.
        fields = dict.fromkeys(("you", "active", "last")) | fields
    return None if kind is None else _validate(fields, kind)


def _type_of(fields: Fields) -> str:
    name = fields.get("type")
    if not isinstance(name, str):
        raise RefusedError(Reason.NO_TYPE)
    return name


def _validate(fields: Fields, kind: type[Message]) -> Message:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        reason = harmless(str(error)[:200])
        raise RefusedError(Reason.BAD_FIELD, type=str(fields["type"]), problem=reason) from error


def _check_version(version: object) -> None:
    if type(version) is int and version != PROTOCOL:
        reason = Reason.SERVER_TOO_OLD if version > PROTOCOL else Reason.CLIENT_TOO_OLD
        raise RefusedError(reason, server=PROTOCOL, client=version)
