"""A frame is a 4-byte big-endian length and then one msgpack map."""

from typing import Any

import msgpack

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason

Fields = dict[str, Any]

HEADER_BYTES = 4
# msgpack bounds each declared length by the frame's size, so a frame this small is harmless.
_HARMLESS_BYTES = 256
_STRINGS = frozenset({str})


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(HEADER_BYTES, "big") + body


class FrameReader:
    """Cuts a stream of bytes into maps. After a `bad_frame` the stream cannot be trusted."""

    __slots__ = ("_buffer", "_limit")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._buffer = bytearray()

    def __len__(self) -> int:
        return len(self._buffer)

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def read(self) -> Fields | None:
        """The next map, or None until all of it has arrived."""
        buffer = self._buffer
        if len(buffer) < HEADER_BYTES:
            return None
        length = int.from_bytes(buffer[:HEADER_BYTES], "big")
        if length > self._limit:
            raise RefusedError(Reason.FRAME_TOO_LONG, most=self._limit, length=length)
        end = HEADER_BYTES + length
        if len(buffer) < end:
            return None
        body = bytes(buffer[HEADER_BYTES:end])
        del buffer[:end]
        return _unpack(body)


def _unpack(body: bytes) -> Fields:
    try:
        if len(body) > _HARMLESS_BYTES:
            _check_declared_lengths(body)
        fields = msgpack.unpackb(body, strict_map_key=False)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        raise RefusedError(Reason.NOT_MSGPACK) from error
    if not isinstance(fields, dict) or not _STRINGS.issuperset(map(type, fields)):
        raise RefusedError(Reason.NOT_A_MAP)
    return fields


def _check_declared_lengths(body: bytes) -> None:
    # Unpacking allocates each list at its declared length, and nested lists multiply that.
    # Skipping allocates nothing and fails unless every declared item is really there.
    walker = msgpack.Unpacker(max_buffer_size=len(body))
    walker.feed(body)
    walker.skip()
