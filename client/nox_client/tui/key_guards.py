"""Tells a deliberate key from one that is held, late, or part of a text."""

import math
import time

# Longer than a reaction plus a slow SSH link, shorter than reading what appeared.
GRACE_SECONDS = 0.8
# Longer than the longest wait that systems offer before a held key repeats.
PAUSE_SECONDS = 1.1
_STRAYS_IN_A_TEXT = 2


class KeyHistory:
    """What the keys before this one say about it."""

    def __init__(self) -> None:
        self.repeated = False
        """The latest key followed itself with no pause, as a held one does."""
        self.latest, self._time, self._strays = "", 0.0, 0

    @property
    def is_text(self) -> bool:
        """Somebody is typing or pasting words where keys are commands."""
        return self._strays >= _STRAYS_IN_A_TEXT

    def hear(self, key: str, when: float, *, stray: bool = False) -> None:
        """`stray`: a character that means nothing here."""
        paused = when - self._time >= PAUSE_SECONDS
        if paused or key in ("escape", "click"):
            self._strays = 0
        # A space between two characters is as good as a word.
        after_character = len(self.latest) == 1 and not paused
        self._strays += stray * (_STRAYS_IN_A_TEXT if key == "space" and after_character else 1)
        self.repeated, self.latest, self._time = key == self.latest and not paused, key, when

    def expect_text(self) -> None:
        """A field has gone from under the fingers."""
        self._strays = _STRAYS_IN_A_TEXT


class GracePeriod:
    """Keeps a key that was on its way from acting on something that has only just appeared."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._since = time.monotonic()

    def end(self) -> None:
        self._since = -math.inf

    def is_over(self) -> bool:
        return time.monotonic() - self._since >= GRACE_SECONDS
