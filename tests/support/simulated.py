"""Stand-ins for time, the disk and the network, all driven by one seeded generator."""

import heapq
import sqlite3
from itertools import count

from nox_server.storage import schema
from nox_server.storage.archive import read_once
from nox_server.storage.store import commit_together


class Alarm:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class SimulatedClock:
    def __init__(self):
        self.time = 0.0
        self._alarms = []
        self._order = count()

    def now(self):
        return self.time

    def date(self):
        return 1_800_000_000 + self.time

    def after(self, seconds, callback):
        alarm = Alarm(callback)
        heapq.heappush(self._alarms, (self.time + seconds, next(self._order), alarm))
        return alarm

    def due_within(self, seconds):
        return sum(
            1 for time, _, alarm in self._alarms if alarm.callback and time < self.time + seconds
        )

    def stall(self, seconds):
        """Time passes, and whatever was due meanwhile runs late."""
        self.time += seconds
        self._alarms = sorted((max(due, self.time), *rest) for due, *rest in self._alarms)

    def advance(self, seconds):
        end, alarms = self.time + seconds, self._alarms
        while alarms and alarms[0][0] <= end:
            self.time, _, alarm = heapq.heappop(alarms)
            if alarm.callback is not None:
                alarm.callback()
        self.time = end


class ProcessClock:
    """The clock of one run of the server. Its timers die with it."""

    def __init__(self, clock):
        self.alive = True
        self.now, self.date, self._after = clock.now, clock.date, clock.after

    def after(self, seconds, callback):
        return self._after(seconds, lambda: self.alive and callback())


class FaultyDatabase(sqlite3.Connection):
    """Real SQLite in memory. While `fault` is set, commits that wrote something fail."""

    fault = None
    _changes = 0

    @classmethod
    def open(cls):
        database = sqlite3.connect(":memory:", isolation_level=None, factory=cls)
        schema.migrate(database)
        return database

    def execute(self, query, *parameters):
        if query == "BEGIN IMMEDIATE":
            self._changes = self.total_changes
        elif query == "COMMIT" and self.fault and self._changes != self.total_changes:
            if self.fault == "failed sync":
                # The data got there, but nobody can know that.
                super().execute(query)
            raise sqlite3.OperationalError(self.fault)
        return super().execute(query, *parameters)


class SimulatedStore:
    """Commits after a delay and reports after another, so a crash can fall on either side."""

    def __init__(self, database, clock, delay):
        self._database, self._clock, self._delay = database, clock, delay
        self._waiting, self._busy = [], False

    def run(self, job, done):
        self._waiting.append((job, done))
        self._begin()

    def _begin(self):
        if self._waiting and not self._busy:
            self._busy = True
            self._clock.after(self._delay(), self._commit)

    def _commit(self):
        batch, self._waiting = self._waiting, []
        results = commit_together(self._database, [job for job, _ in batch])
        self._clock.after(self._delay(), lambda: self._report(batch, results))

    def _report(self, batch, results):
        for (_, done), result in zip(batch, results, strict=True):
            done(result)
        self._busy = False
        self._begin()


class SimulatedArchive:
    def __init__(self, database, clock, delay):
        self._database, self._clock, self._delay = database, clock, delay

    def read(self, job, done):
        answer = read_once(self._database, job)
        self._clock.after(self._delay(), lambda: done(answer))


class Cable:
    """A TCP connection: in order and without gaps, but late, and it may be cut at any point."""

    address, backlogged = "simulated", 0
    loopback, outsider, encrypted = True, False, False

    def __init__(self, clock, delay, server, receive, closed):
        self.up = True
        self._clock, self._delay = clock, delay
        self._receive, self._closed = receive, closed
        self._arrivals = {"server": 0, "client": 0}
        self.session = server.accept(self)

    def send(self, data):
        self._carry("server", self.session.receive, data)

    def write(self, data):
        while data:
            end = 4 + int.from_bytes(data[:4])
            self._carry("client", self._receive, data[:end])
            data = data[end:]

    def set_reading(self, reading):
        pass

    def close(self):
        self._carry("client", self._closed)

    def hang_up(self):
        self._carry("server", self.session.close)

    def _carry(self, side, deliver, *data):
        now = self._clock.time
        arrival = self._arrivals[side] = max(now + self._delay(), self._arrivals[side] + 1e-6)
        self._clock.after(arrival - now, lambda: self.up and deliver(*data))
