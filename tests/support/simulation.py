"""An evening of games in which everything goes wrong, all following from one seed."""

import logging

from nox_server.storage import games
from tests.support.bookkeeper import Bookkeeper
from tests.support.club import Club
from tests.support.people import Field, Group, present
from tests.support.pub import Pub
from tests.support.referee import Referee
from tests.support.simulated import SimulatedStore
from tests.support.world import World

GAMES_IN_AN_EVENING = 5
_STORM_SECONDS, _PATIENCE_SECONDS, _GRACE = 25, 3000, 8
_CLUB_SECONDS = 30
"""How long a club or a pub stays after the storm."""
FAULTS = ["crash", "disk", "cut", "close", "reconnect", "leave", "absence", "idle", "removal"]
FAULTS += ["night", "rename"]
_WEIGHTS = [3, 5, 4, 2, 2, 2, 2, 2, 2, 1, 3]


class Evening(World):
    def __init__(self, seed, store=SimulatedStore):
        self.stormy = True
        super().__init__(seed, store, pace=0.1, grace=_GRACE)
        self.referee, self.seen = Referee(self), set()
        self.bookkeeper = Bookkeeper(self.database)
        self.groups = [Group(self, number) for number in range(GAMES_IN_AN_EVENING)]
        self.people = [person for group in self.groups for person in group.people]
        self.field = Field(self) if seed % 3 == 0 else None
        self.people += self.field.people if self.field else []
        self.club = Club(self) if seed % 3 == 1 else None
        self.people += self.club.people if self.club else []
        self.pub = Pub(self) if seed % 3 == 2 else None
        self.people += self.pub.people if self.pub else []
        self.faults, self._storm_ends = [], _STORM_SECONDS

    def start(self):
        # A table that cannot be saved keeps an old name until it is read again.
        self._disk_has_failed = False
        super().start()

    def network_delay(self):
        return self.random.expovariate(10 if self.random.random() < 0.98 else 0.5)

    def disk_delay(self):
        return self.random.expovariate(50)

    def finished_codes(self):
        rows = self.database.execute("SELECT header FROM games WHERE finished")
        return {games.decode_header(header).code for (header,) in rows}

    def play(self):
        while self.clock.time < self._storm_ends:
            self.wait(self.random.expovariate(0.7))
            self._strike()
            if self.pub and self.server and self.random.random() < 0.15:
                self.pub.order()
        self.stormy, self.database.fault = False, None
        if self.random.random() < 0.5:
            self._send_some_home()
        if self.server is None:
            self.start()
        if company := self.club or self.pub:
            self.wait(_CLUB_SECONDS)
            company.close()
        while not all(person.finished for person in self.people):
            assert self.clock.time < _PATIENCE_SECONDS, "a game could not finish"
            self.wait(5)
        self.wait(5)
        if not self._disk_has_failed:
            self.referee.audit_names()
        self.referee.audit()
        if self.field is not None:
            called = {name: person for person in self.field.people for name in person.names}
            self.referee.audit_tournament(self.field.code, self.field.podium, called.get)
        assert {group.code for group in self.groups if present(group)} <= self.finished_codes()
        self.bookkeeper.audit()

    def _send_some_home(self):
        """Whatever state that leaves, those who stay must still see the end."""
        # Whoever was removed from a table has no say in whether it ends.
        barring = {s.header.code for s, _ in games.unfinished(self.database) if s.header.removed}
        leaving = [p for group in self.groups if group.code not in barring for p in group.people]
        if entered := self.field and self.field.entered():
            stays = self.random.choice(entered)
            leaving += [person for person in self.field.people if person is not stays]
        for person in leaving:
            if self.random.random() < 0.6 and not person.finished:
                self.seen.add("gone home")
                person.go_home()
        if self.server and self.random.random() < 0.5:
            self.crash()

    def _strike(self):
        if self.server is None:
            self.database.fault = None
            self.start()
            return
        (fault,), person = self.random.choices(FAULTS, _WEIGHTS), self.random.choice(self.people)
        self.faults.append(fault)
        self.database.fault = None
        if fault == "crash":
            self.crash()
            self.referee.audit()
            for each in self.people:
                if each.cable is not None and self.random.random() < 0.9:
                    each.drop()
        elif fault == "night":
            self._go_to_bed()
        elif fault == "disk":
            self._disk_has_failed = True
            self.database.fault = self.random.choice(["disk is full", "failed sync"])
        elif person.welcomed and not person.finished:
            self._trouble(person, fault)

    def _go_to_bed(self):
        night = 13 * _GRACE
        for person in self.people:
            person.away_until = self.clock.time + night + self.random.uniform(0, 5)
            if person.cable is not None:
                person.drop()
        if self.random.random() < 0.5:
            self.crash()
        self.wait(night)
        self._storm_ends += night

    def _trouble(self, person, fault):
        if fault == "cut":
            person.cable.up = False
        elif fault == "idle":
            person.idle_until = self.clock.time + 4 * _GRACE
        elif fault == "removal":
            if person.view and person.view["phase"] == "playing":
                person.send("remove", name=self.random.choice(person.group.people).name)
        elif fault == "rename":
            # The club's secrets are told by its members' names.
            if person.group is not self.club:
                person.rename()
        elif fault == "reconnect":
            person.connect()
        elif fault == "leave":
            if person.view and person.view["phase"] == "playing":
                person.send("leave")
        else:
            person.cable.hang_up()
            person.cable, person.welcomed = None, False
            person.away_until = self.clock.time + (25 if fault == "absence" else 0)


class _Bugs(logging.Handler):
    def __init__(self):
        super().__init__()
        self.caught = []

    def emit(self, record):
        if record.exc_info:
            self.caught.append(record.exc_info[1])


def simulate(seed, store=SimulatedStore):
    """Raises if an invariant breaks, or if the server caught a bug of its own."""
    log, bugs = logging.getLogger("nox_server"), _Bugs()
    log.addHandler(bugs)
    log.propagate = False
    evening = Evening(seed, store)
    try:
        evening.play()
    finally:
        log.removeHandler(bugs)
        log.propagate = True
        evening.database.close()
        if bugs.caught:
            raise bugs.caught[0]
    return evening
