"""Bytes from a terminal, cut into pieces that Textual's parser cannot misread."""

import codecs
import re

# Terminals without the SGR extension send three raw bytes, which past column 95 are not UTF-8.
_OLD_MOUSE = re.compile(rb"\x1b\[M(.)(.)(.)", re.DOTALL)
# A key, the Linux console's function keys among them, or a terminal's reply to some program.
_WHOLE = r"\x1b(?:\[\[.|\[[0-?]*[ -/]*[@-Z\\-~]|O[0-9;]*[@-~]|[]P_^][^\a\x1b\r]{2,}(?:\a|\x1b\\))"
_UNFINISHED = re.compile(
    rb"\x1b(\[(M.{0,2}|\[|[0-?]{0,64}[ -/]?)|O|[]P][0-9>!][^\a\x1b\r]{0,256}\x1b?)?\Z", re.DOTALL
)
_PIECE = re.compile(f"\x1b\\[200~.*?\x1b\\[201~|\x1b?{_WHOLE}|\x1b[^\x1b]|.", re.DOTALL)
_SEQUENCE = re.compile(_WHOLE.encode())
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
# More than any field takes.
_PASTE_BYTES = 4096
# More than a chat line in any script. Nobody types this much between two reads.
_FLOOD_BYTES = 2048
_FLOOD_LINES = 4
_FLOOD_SECONDS = 0.2
_ESCAPE_KEY_SECONDS = 0.03
_SPLIT_SEQUENCE_SECONDS = 1.0


class InputCleaner:
    def __init__(self, encoding: str = "utf-8") -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._held = b""
        self._paste: bytes | None = None
        self._button = 0
        self._heard = self._flood_until = 0.0

    @property
    def holding(self) -> bool:
        return bool(self._held)

    def feed(self, data: bytes, now: float) -> list[str]:
        """Each piece is a paste, a character or a sequence, with any Esc just before it."""
        data, self._held, self._heard = self._held + data, b"", now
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
        return _PIECE.findall(self._decoder.decode(clean))

    def release(self, now: float) -> list[str]:
        """An escape that nothing follows was the Esc key. Half a sequence is dropped."""
        alone = self._held == b"\x1b"
        patience = _ESCAPE_KEY_SECONDS if alone else _SPLIT_SEQUENCE_SECONDS
        if self._paste is not None or now - self._heard < patience:
            return []
        self._held = b""
        return ["\x1b"] * alone

    def _keys(self, data: bytes, now: float) -> bytes:
        data = _OLD_MOUSE.sub(self._modernise, data)
        typed = len(_SEQUENCE.sub(b"", data))
        flood = typed > _FLOOD_BYTES or data.count(b"\r") > _FLOOD_LINES
        if flood or (typed and now < self._flood_until):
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


class WideInputCleaner(InputCleaner):
    """For a Windows console, which hands over UTF-16 and may part an emoji's halves."""

    def __init__(self) -> None:
        super().__init__()
        self._wide_decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")

    def feed_units(self, units: str, now: float) -> list[str]:
        # A key with no character, such as Shift, comes as a zero.
        wide = units.replace("\0", "").encode("utf-16-le", "surrogatepass")
        text = self._wide_decoder.decode(wide)
        return self.feed(text.encode(), now) if text else self.release(now)
