import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.frames import FrameReader, frame
from tests.support.peer import framed

LIMIT = 64 * 1024


def read(data):
    reader = FrameReader(LIMIT)
    reader.feed(data)
    return reader.read()


@given(st.integers(1, 40))
def test_frames_come_out_whole_however_the_stream_is_cut(size):
    sent = [{"type": "a"}, {"type": "b", "text": "é" * 300}, {}]
    stream, reader, got = b"".join(map(framed, sent)), FrameReader(LIMIT), []
    for start in range(0, len(stream), size):
        reader.feed(stream[start : start + size])
        got += iter(reader.read, None)
    assert got == sent


def test_a_frame_is_refused_on_its_length_alone():
    assert read(LIMIT.to_bytes(4, "big")) is None
    with pytest.raises(RefusedError, match="may hold 65536"):
        read((LIMIT + 1).to_bytes(4, "big"))


BAD_BODIES = {
    "empty": b"",
    "reserved byte": b"\xc1",
    "a list": b"\x90",
    "cut short": b"\x81\xa1a",
    "two values": b"\x80\x80",
    "integer key": b"\x81\x01\x01",
    "binary key": b"\x81\xc4\x01a\x01",
    "list as key": b"\x81\x90\x01",
    "not UTF-8": b"\x81\xa1a\xa1\xff",
    "bad timestamp": b"\x81\xa1a\xd4\xff\x00",
    "deep nesting": b"\x81\xa1a" + b"\x91" * 50_000 + b"\x01",
    "huge list": b"\x81\xa1a\xdd\xff\xff\xff\xff",
    "huge string": b"\x81\xa1a\xdb\xff\xff\xff\xff",
    "huge map": b"\xdf\x7f\xff\xff\xff",
    "nested large lists": b"\x81\xa1a" + b"\xdc\xe0\x00" * 1000 + b"\x00" * 60_000,
}


@pytest.mark.parametrize("body", BAD_BODIES.values(), ids=BAD_BODIES)
def test_bad_frames_are_refused_without_allocating_what_they_declare(body):
    tracemalloc.start()
    try:
        with pytest.raises(RefusedError) as refusal:
            read(frame(body))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert refusal.value.code == "bad_frame"
    assert peak < 16 * LIMIT
