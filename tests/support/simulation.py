"""An evening of games in which everything goes wrong, all following from one seed."""

import logging

import msgpack

from nox_server.storage import games
from tests.support.peer import framed
from tests.support.referee import Referee
from tests.support.simulated import SimulatedStore
from tests.support.world import World

GAMES_IN_AN_EVENING = 5
_STORM_SECONDS, _PATIENCE_SECONDS = 25, 3000


class Person:
    """Wants to finish one game at their group's table, and keeps trying."""

    def __init__(self, evening, name, group):
        self.evening, self.name, self.group = evening, name, group
        self.random = evening.random
        self.attempt = self.random.randbytes(16).hex()
        self.cable = self.token = self.view = None
        self.welcomed = self.finished = False
        self.heard = self.away_until = 0
        self.latest_turn = {}
        self._tick()

    def _tick(self):
        clock = self.evening.clock
        if self.finished:
            return
        clock.after(self.random.uniform(1, 3), self._tick)
        if self.cable is not None and clock.time - self.heard > 15:
            self.drop()
        if self.cable is None and self.evening.server and clock.time >= self.away_until:
            self.connect()
        elif self.welcomed and clock.time - self.heard > 1:
            self._act()

    def connect(self):
        """Any older connection is left open, as after a change of network."""
        self.welcomed, self.view, self.heard = False, None, self.evening.clock.time
        cable = self.cable = self.evening.plug_in(
            lambda data: self.cable is cable and self._receive(data),
            lambda: self.cable is cable and self.drop(),
        )
        self.send("hello", protocol=1, name=self.name, token=self.token, attempt=self.attempt)

    def drop(self):
        self.cable.up = self.welcomed = False
        self.cable = None

    def send(self, kind, **fields):
        data = framed({"type": kind, **fields})
        cable, cut = self.cable, self.random.randrange(len(data))
        if self.evening.stormy and kind == "play" and self.random.random() < 0.05:
            self.evening.clock.after(self.random.expovariate(2), lambda: cable.send(data))
        for piece in (data[:cut], data[cut:]) if self.random.random() < 0.1 else (data,):
            cable.send(piece)

    def _receive(self, data):
        message = msgpack.unpackb(data[4:], use_list=False)
        self.heard = self.evening.clock.time
        match message["type"]:
            case "ping":
                self.send("pong")
            case "welcome":
                self.token, self.welcomed = message["token"], True
            case "left":
                self.view = None
            case "error":
                unexpected = (
                    "name_taken",
                    "illegal_move",
                    "bad_frame",
                    "bad_message",
                    "server_error",
                )
                assert message["code"] not in unexpected, message
                if not self.welcomed:
                    self.drop()
            case "view":
                self._see(message)

    def _see(self, view):
        self.evening.referee.saw(self.name, view)
        assert view["turn"] >= self.latest_turn.get(view["table"], 0), "a seen move was lost"
        self.latest_turn[view["table"]] = view["turn"]
        self.view = view
        self.group.code = self.group.code or view["table"]
        if view["phase"] == "over" and view["you"] is not None:
            self.finished = True
            self.cable.hang_up()
        else:
            self._act()

    def _act(self):
        view, group = self.view, self.group
        if view is None:
            self._find_seat()
        elif view["table"] != group.code:
            # Opening it was refused after a failed sync, but it had reached the disk.
            self.send("leave")
        elif view["phase"] == "waiting":
            self._set_up(view, group)
        elif view["you"] is None:
            self.send("join", table=view["table"])
        elif view["active"] == view["you"]:
            seat = view["you"] if self.random.random() < 0.8 else self.random.randrange(group.seats)
            card = self.random.choice(view["hand"])
            legal = self.evening.referee.states[view["table"]][view["turn"]].round.kitties[seat]
            onto = self.random.choice(legal.places(card)) if self.random.random() < 0.2 else None
            self.send("play", turn=view["turn"], card=card, seat=seat, onto=onto)

    def _find_seat(self):
        group = self.group
        if group.code in self.evening.finished_codes():
            self.finished = True
            self.cable.hang_up()
        elif group.code is not None:
            self.send(self.random.choice(["join", "join", "watch"]), table=group.code)
        elif self is group.people[0]:
            options = {"variant": group.variant, "timer": group.timer, "target": group.target}
            self.send("create", seats=group.seats, **options)

    def _set_up(self, view, group):
        people = sum(seat["bot"] is None for seat in view["seats"])
        if view["you"] is None:
            self.send("join", table=view["table"])
        elif view["you"] == view["host"] and people == len(group.people):
            full = len(view["seats"]) == group.seats
            self.send("start") if full else self.send("add_bot", level="easy")


class Group:
    def __init__(self, evening, number):
        random = evening.random
        self.code = None
        self.seats = random.choice([2, 2, 2, 2, 3, 3, 4, 5, 6])
        self.variant = random.choice(["standard", "harsh"])
        # Mostly short, because starts and ends are where most can go wrong.
        self.target = random.choice([None, 40, 20, 20, *[10] * 6])
        self.timer = random.choice([0, 0, 5])
        self.people = []
        for seat in range(random.randint(1, min(self.seats, 3))):
            self.people.append(Person(evening, f"P{number}.{seat}", self))


class Evening(World):
    def __init__(self, seed, store=SimulatedStore):
        self.stormy = True
        super().__init__(seed, store, pace=0.1, grace=8)
        self.referee = Referee(self)
        self.groups = [Group(self, number) for number in range(GAMES_IN_AN_EVENING)]
        self.people = [person for group in self.groups for person in group.people]
        self.faults = []

    def network_delay(self):
        return self.random.expovariate(10 if self.random.random() < 0.98 else 0.5)

    def disk_delay(self):
        return self.random.expovariate(50)

    def finished_codes(self):
        rows = self.database.execute("SELECT header FROM games WHERE finished")
        return {games.decode_header(header).code for (header,) in rows}

    def play(self):
        while self.clock.time < _STORM_SECONDS:
            self.wait(self.random.expovariate(0.7))
            self._strike()
        self.stormy, self.database.fault = False, None
        if self.server is None:
            self.start()
        while not all(person.finished for person in self.people):
            assert self.clock.time < _PATIENCE_SECONDS, "a game could not finish"
            self.wait(5)
        self.referee.audit()
        assert {group.code for group in self.groups} <= self.finished_codes()
        counts = (
            "SELECT total(games) FROM ratings",
            "SELECT count(*) FROM results JOIN finishes USING (game) WHERE rated AND player",
            "SELECT count(*) FROM finishes",
            "SELECT count(*) FROM games WHERE finished",
        )
        rated, seats, finishes, finished = (self.database.execute(q).fetchone()[0] for q in counts)
        assert (rated, finishes) == (seats, finished), "a result did not count exactly once"

    def _strike(self):
        if self.server is None:
            self.database.fault = None
            self.start()
            return
        faults = ["crash", "disk", "disk", "cut", "cut", "close", "reconnect", "leave", "absence"]
        fault, person = self.random.choice(faults), self.random.choice(self.people)
        self.faults.append(fault)
        self.database.fault = None
        if fault == "crash":
            self.crash()
            self.referee.audit()
            for each in self.people:
                if each.cable is not None and self.random.random() < 0.9:
                    each.drop()
        elif fault == "disk":
            self.database.fault = self.random.choice(["disk is full", "failed sync"])
        elif person.welcomed and not person.finished:
            self._trouble(person, fault)

    def _trouble(self, person, fault):
        if fault == "cut":
            person.cable.up = False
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
