"""Who is connected to a table, who hosts it, and for whom a bot stands in.

None of this is stored: after a restart nobody is connected and everyone's grace starts afresh.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Protocol

from nox_server.clock import Clock, Timer
from nox_server.feed import Feed, Listener
from nox_server.state.player import Player
from nox_server.state.table import Header, Seat

_MOST_NAMED = 20


class Receiver(Listener, Protocol):
    @property
    def player(self) -> Player | None: ...

    def send_frame(self, frame: bytes) -> None: ...


class Presence:
    __slots__ = (
        "_clock",
        "_grace",
        "_overdue",
        "_stood_in",
        "_waiting_for",
        "attended",
        "receivers",
        "seated",
        "watchers",
    )

    def __init__(self, clock: Clock, grace: float, stood_in: Callable[[], None]) -> None:
        self.receivers: dict[int, Receiver] = {}
        """Connected players and spectators, by player id."""
        self.seated: dict[Receiver, int] = {}
        """Those of them who have a seat, and which."""
        self.watchers = Feed(clock)
        """The spectators among them."""
        self.attended = False
        """Whether somebody with a seat was connected at the latest `refresh`."""
        self._clock = clock
        self._grace = grace
        self._stood_in = stood_in
        self._waiting_for: dict[int, tuple[Timer, float]] = {}
        self._overdue: set[int] = set()

    def admit(self, player: int, receiver: Receiver) -> None:
        """Add a connection. It counts as a spectator until `refresh` finds that it has a seat."""
        self.dismiss(player)
        self.receivers[player] = receiver
        self.watchers.add(receiver)

    def dismiss(self, player: int) -> bool:
        """Remove the player's connection. Returns whether there was one."""
        if (receiver := self.receivers.pop(player, None)) is not None:
            self.seated.pop(receiver, None)
            self.watchers.remove(receiver)
        return receiver is not None

    def is_here(self, seat: Seat) -> bool:
        return seat.player in self.receivers and not seat.left

    def host(self, header: Header) -> int | None:
        """The host: the first connected person who keeps nobody waiting."""
        here = [(s.idle, s.passed_over, n) for n, s in enumerate(header.seats) if self.is_here(s)]
        return min(here)[-1] if here else None

    def names_apart_from(self, members: set[int]) -> tuple[str, ...]:
        others = (each.player for number, each in self.receivers.items() if number not in members)
        return tuple(islice((player.name for player in others if player), _MOST_NAMED))

    def has_stand_in(self, seat: Seat) -> bool:
        return seat.left or seat.idle or seat.player in self._overdue

    def refresh(self, header: Header, *, playing: bool) -> None:
        """Tell the seated from the watchers, and start or end the grace of those missing."""
        self.seated = {
            self.receivers[seat.player]: number
            for number, seat in enumerate(header.seats)
            if seat.player is not None and self.is_here(seat)
        }
        for receiver in self.seated:
            self.watchers.remove(receiver)
        # With nobody here, nobody is kept waiting; grace counts from when the first one returns.
        self.attended = bool(self.seated)
        running = playing and self.attended and not header.adjourned
        missing = header.members() - self.receivers.keys() if running else set()
        self._overdue &= missing
        for player in self._waiting_for.keys() - missing:
            self._waiting_for.pop(player)[0].cancel()
        for player in sorted(missing - self._overdue - self._waiting_for.keys()):
            give_up = partial(self._start_stand_in, player)
            timer = self._clock.after(self._grace, give_up)
            self._waiting_for[player] = timer, self._clock.now() + self._grace

    def graces_left(self) -> dict[int, float]:
        """By player id, the seconds until a bot stands in."""
        waits = self._waiting_for.items()
        return {player: min(max(end - self._clock.now(), 0), 1e6) for player, (_, end) in waits}

    def _start_stand_in(self, player: int) -> None:
        del self._waiting_for[player]
        self._overdue.add(player)
        self._stood_in()
