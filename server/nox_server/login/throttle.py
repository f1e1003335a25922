"""Slows down guessing at the password and at seat codes."""

from contextlib import suppress
from ipaddress import IPv6Network

from nox_protocol.wire.errors import Code, RefusedError
from nox_server.clock import Clock

_SECONDS_FOR_A_GUESS = 1.0
_LONGEST_WAIT_SECONDS = 6.0
_TIDY_ABOVE = 1024


class Throttle:
    """An address gets one wrong guess a second, however many connections it opens.

    A right guess waits its turn too: if it did not, no answer would already mean "wrong".
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._free_at: dict[str, float] = {}

    def book(self, address: str) -> float:
        """How long to wait before checking this guess."""
        now, source = self._clock.now(), _source(address)
        if len(self._free_at) > _TIDY_ABOVE:
            self._free_at = {key: time for key, time in self._free_at.items() if time > now}
        wait = max(self._free_at.get(source, now) - now, 0)
        if wait > _LONGEST_WAIT_SECONDS:
            raise RefusedError(Code.TOO_FAST, "Too many wrong guesses; wait a few seconds.")
        self._free_at[source] = now + wait + _SECONDS_FOR_A_GUESS
        return wait

    def refund(self, address: str) -> None:
        """The guess was right."""
        if (source := _source(address)) in self._free_at:
            self._free_at[source] -= _SECONDS_FOR_A_GUESS


def _source(address: str) -> str:
    # One machine can use any address in its IPv6 network.
    with suppress(ValueError):
        return str(IPv6Network((address.partition("%")[0], 64), strict=False))
    return address
