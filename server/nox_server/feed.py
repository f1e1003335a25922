"""Frames for a crowd, written to a few listeners in each turn of the loop.

Whatever comes up meanwhile joins the same write, so a crowd that all talks at once costs far fewer
writes than its square. A listener catches up before anything is sent to them alone, so no answer
overtakes the news before it. Between two feeds there is no order.
"""

from collections.abc import Iterator
from typing import Protocol

from nox_protocol.wire.limits import UNSENT_BYTES
from nox_server.clock import Clock

FEW = 20
"""This many are told at once."""
# Either is about a millisecond's work.
_WRITES_A_TURN = 100
_BYTES_A_TURN = 512 * 1024
# Further behind, a listener who reads as fast as can be might be dropped for not reading.
_BEHIND_BYTES = UNSENT_BYTES // 4


class Listener(Protocol):
    feeds: tuple["Feed", ...]

    def write(self, frames: bytes) -> None: ...


class Feed:
    """Broadcasts frames to many listeners, a few in each turn of the loop."""

    __slots__ = ("_clock", "_due", "_end_of_pass", "_heard", "_log", "_start")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._heard: dict[Listener, int] = {}
        """How many bytes of all that was ever told each has had."""
        self._log = bytearray()
        """What somebody may still lack, from `_start` on."""
        self._start = 0
        self._due: list[Listener] = []
        """Those who have not had their write in this pass over all listeners."""
        self._end_of_pass = 0
        """Where the log ended when the pass began. After it nobody lacks what came before."""

    def __len__(self) -> int:
        return len(self._heard)

    def __iter__(self) -> Iterator[Listener]:
        return iter(self._heard)

    @property
    def is_behind(self) -> bool:
        return len(self._log) > _BEHIND_BYTES

    def add(self, listener: Listener) -> None:
        if listener not in self._heard:
            self._heard[listener] = self._end
            listener.feeds += (self,)

    def remove(self, listener: Listener) -> None:
        if listener in self._heard:
            self.catch_up(listener)
            del self._heard[listener]
            listener.feeds = tuple(feed for feed in listener.feeds if feed is not self)

    def tell(self, frame: bytes) -> None:
        if not self._log and len(self._heard) <= FEW:
            for listener in self._heard:
                listener.write(frame)
            return
        if not self._log:
            self._clock.after(0, self._write_some)
        self._log += frame

    def catch_up(self, listener: Listener) -> int:
        """Write what `listener` has not had yet. Returns how many bytes that was."""
        heard, self._heard[listener] = self._heard[listener], self._end
        if missed := bytes(self._log[heard - self._start :]):
            listener.write(missed)
        return len(missed)

    @property
    def _end(self) -> int:
        return self._start + len(self._log)

    def _write_some(self) -> None:
        if not self._due:
            self._due, self._end_of_pass = list(self._heard), self._end
        written = 0
        for _ in range(min(_WRITES_A_TURN, len(self._due))):
            if (listener := self._due.pop()) in self._heard:
                written += self.catch_up(listener)
            if written >= _BYTES_A_TURN:
                break
        if not self._due:
            del self._log[: self._end_of_pass - self._start]
            self._start = self._end_of_pass
        if self._log:
            self._clock.after(0, self._write_some)
