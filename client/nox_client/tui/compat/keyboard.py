"""Bytes from a terminal, made fit for Textual's parser."""

import codecs
import re

# Terminals without the SGR extension send three raw bytes, which past column 95 are not UTF-8.
_OLD_MOUSE = re.compile(rb"\x1b\[M(.)(.)(.)", re.DOTALL)
_UNFINISHED = re.compile(rb"\x1b(\[(M.{0,2}|2(0[01]?)?)?)?\Z", re.DOTALL)
_SEQUENCE = re.compile(rb"\x1b\[[ -?]*[@-~]")
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
# More than any field takes.
_PASTE_BYTES = 4096
# Nobody types this much between two reads. As keys it would make moves at random.
_FLOOD_BYTES = 256
_FLOOD_SECONDS = 0.2


class InputCleaner:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._held = b""
        self._paste: bytes | None = None
        self._button = 0
        self._flood_until = 0.0

    @property
    def holding(self) -> bool:
        return bool(self._held)

    def feed(self, data: bytes, now: float) -> str:
        data, self._held = self._held + data, b""
        if unfinished := _UNFINISHED.search(data):
            data, self._held = data[: unfinished.start()], unfinished[0]
        clean = b""
        while data:
            if self._paste is None:
                keys, started, data = data.partition(_PASTE_START)
                clean += self._keys(keys, now)
                self._paste = b"" if started else None
            else:
                pasted, ended, data = data.partition(_PASTE_END)
                self._paste = (self._paste + pasted.replace(b"\x1b", b""))[:_PASTE_BYTES]
                if ended:
                    clean, self._paste = clean + _PASTE_START + self._paste + _PASTE_END, None
        return self._decoder.decode(clean)

    def release(self) -> str:
        """Nothing more has come for a moment, so an escape on its own was the Esc key."""
        if self._held != b"\x1b" or self._paste is not None:
            return ""
        self._held = b""
        return "\x1b"

    def _keys(self, data: bytes, now: float) -> bytes:
        data = _OLD_MOUSE.sub(self._modernise, data)
        typed = len(_SEQUENCE.sub(b"", data))
        if typed > _FLOOD_BYTES or (typed and now < self._flood_until):
            self._flood_until = now + _FLOOD_SECONDS
            return b""
        return data

    def _modernise(self, report: re.Match[bytes]) -> bytes:
        button, x, y = (max(byte[0] - 32, 0) for byte in report.groups())
        released = button & 0b1100011 == 3
        if not released and button < 32:
            self._button = button
        code, end = (self._button, b"m") if released else (button, b"M")
        return b"\x1b[<%d;%d;%d%s" % (code, x, y, end)
