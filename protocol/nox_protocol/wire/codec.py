"""Messages to frames and back, following their declarations."""

from collections.abc import Iterator
from typing import Annotated, get_args, get_origin

import msgspec

from nox_protocol.wire import requests  # noqa: F401 - it declares messages
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Away, Listing, SeatView, TableChanged, View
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
    """A server's message, or None for a type that this version does not know.

    A row that cannot be read, such as a table of an unknown variant, is left out of its list.
    """
    if (kind := EVENTS.get(_type_of(fields))) is None:
        return None
    if kind is View:
        # What may be nil may also be absent.
        fields = dict.fromkeys(("you", "active", "last")) | fields
    try:
        return _validate(fields, kind)
    except RefusedError:
        return _validate(fields | dict(_readable_parts(fields, kind)), kind)


def _readable_parts(fields: Fields, kind: type[Message]) -> Iterator[tuple[str, object]]:
    if kind is TableChanged and not _fits(fields.get("listing"), Listing):
        yield "listing", None
    for field in msgspec.structs.fields(kind):
        rows = fields.get(field.name)
        declared = get_args(field.type)[0] if get_origin(field.type) is Annotated else field.type
        row_type = get_args(declared)[0] if get_origin(declared) is tuple else None
        if not isinstance(rows, list):
            continue
        if row_type is SeatView:
            # Seats are numbered by their place, so a seat loses only its unknown value.
            yield field.name, [_without_unknown_away(row) for row in rows]
        elif isinstance(row_type, type) and issubclass(row_type, msgspec.Struct):
            yield field.name, [row for row in rows if _fits(row, row_type)]


def _without_unknown_away(seat: object) -> object:
    if isinstance(seat, dict) and not _fits(seat.get("away"), Away):
        return seat | {"away": None}
    return seat


def _fits(value: object, declared: object) -> bool:
    try:
        msgspec.convert(value, declared)
    except msgspec.ValidationError:
        return False
    return True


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
