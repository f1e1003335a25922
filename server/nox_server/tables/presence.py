"""Who is connected to a table, who hosts it, and for whom a bot stands in.

None of this is stored: after a restart nobody is connected and each grace starts afresh.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from math import inf
from typing import Protocol

from nox_protocol.wire.text import name_key
from nox_server.clock import Clock, Timer
from nox_server.feed import Feed, Listener
from nox_server.state.player import Player
from nox_server.state.table import Header, Seat

MOST_NAMED = 20
_MOST_REMEMBERED = 200


class Receiver(Listener, Protocol):
    @property
    def player(self) -> Player | None: ...

    def send_frame(self, frame: bytes) -> None: ...


class Presence:
    __slots__ = (
        "_clock",
        "_given_up",
        "_grace",
        "_grace_ended",
        "_host_timer",
        "_kept_until",
        "_overdue",
        "_waiting_for",
        "attended",
        "receivers",
        "screens",
        "seated",
        "visitors",
        "watchers",
    )

    def __init__(self, clock: Clock, grace: float, grace_ended: Callable[[], None]) -> None:
        self.receivers: dict[int, Receiver] = {}
        """Connected players and spectators, by player id."""
        self.seated: dict[Receiver, int] = {}
        """Those of them who have a seat, and which."""
        self.watchers = Feed(clock)
        """The spectators among them."""
        self.screens: Feed | None = None
        """They get views and no chat. A tournament's watch all its tables, and are no receivers."""
        self.attended = False
        """Whether somebody with a seat was connected at the latest `refresh`."""
        self.visitors: dict[str, Player] = {}
        """Who has been here lately, by each name that they had, so that none slips a removal."""
        self._kept_until: dict[int, float] = {}
        """For each seated person who is not connected, when they stop being able to host."""
        self._host_timer: Timer | None = None
        self._clock = clock
        self._grace = grace
        self._grace_ended = grace_ended
        self._waiting_for: dict[int, tuple[Timer, float]] = {}
        self._overdue: set[int] = set()
        self._given_up: tuple[int, ...] = ()

    def admit(self, player: int, receiver: Receiver) -> None:
        """Add a connection. It counts as a spectator until `refresh` finds that it has a seat."""
        self.dismiss(player)
        self.receivers[player] = receiver
        self._remember(receiver.player)
        if receiver.player and receiver.player.is_screen:
            self.add_screen(receiver)
        else:
            self.watchers.add(receiver)

    def add_screen(self, screen: Listener) -> bool:
        """False if it is here already."""
        self.screens = self.screens or Feed(self._clock)
        new = self.screens not in screen.feeds
        self.screens.add(screen)
        return new

    def remove_screen(self, screen: Listener) -> None:
        if self.screens:
            self.screens.remove(screen)

    def dismiss(self, player: int) -> bool:
        """Remove the player's connection. Returns whether there was one."""
        if (receiver := self.receivers.pop(player, None)) is not None:
            self._remember(receiver.player)
            self.seated.pop(receiver, None)
            self.watchers.remove(receiver)
            self.remove_screen(receiver)
        return receiver is not None

    def give_up_on(self, players: Iterable[int]) -> None:
        """A bot stood in for these before a restart, and goes on until they are seen."""
        self._given_up = tuple(players)

    def waive_grace(self, player: int) -> None:
        """They are going to another table, so they do not host this one meanwhile."""
        self._kept_until[player] = -inf

    def is_here(self, seat: Seat) -> bool:
        return seat.player in self.receivers and not seat.left

    def host(self, header: Header) -> int | None:
        """The first person who keeps nobody waiting, and is connected or within their grace."""
        if header.tournament is not None:
            return None
        now = self._clock.now()
        able = [
            (seat.idle, seat.passed_over, number)
            for number, seat in enumerate(header.seats)
            if seat.player is not None
            and not seat.left
            and self._kept_until.get(seat.player, inf) > now
        ]
        return min(able)[-1] if able and any(map(self.is_here, header.seats)) else None

    def names_apart_from(self, members: set[int], most: int = MOST_NAMED) -> tuple[str, ...]:
        others = (each.player for number, each in self.receivers.items() if number not in members)
        return tuple(islice((each.name for each in others if each and not each.is_screen), most))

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
        for receiver in islice(self.receivers.values(), MOST_NAMED + len(header.seats)):
            self._remember(receiver.player)
        missing = header.members() - self.receivers.keys()
        self._keep_hosting(header, missing)
        if not playing or not self.attended or header.adjourned:
            missing = set()
        self._given_up = tuple(each for each in self._given_up if each not in self.receivers)
        self._overdue = missing & {*self._overdue, *self._given_up}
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

    def _remember(self, player: Player | None) -> None:
        if player is not None and not player.is_screen:
            self.visitors[name_key(player.name)] = player
        if len(self.visitors) > _MOST_REMEMBERED:
            del self.visitors[next(iter(self.visitors))]

    def _keep_hosting(self, header: Header, missing: set[int]) -> None:
        now = self._clock.now()
        self._kept_until = {each: self._kept_until.get(each, now + self._grace) for each in missing}
        if self._host_timer is not None:
            self._host_timer.cancel()
        host = self.host(header)
        until = None if host is None else self._kept_until.get(header.seats[host].player or 0)
        self._host_timer = (
            None if until is None else self._clock.after(until - now, self._grace_ended)
        )

    def _start_stand_in(self, player: int) -> None:
        del self._waiting_for[player]
        self._overdue.add(player)
        self._grace_ended()
