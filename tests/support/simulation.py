"""An evening of games in which everything goes wrong, all following from one seed."""

import logging

import msgpack

from nox_server.storage import games
from tests.support.peer import framed
from tests.support.referee import Referee
from tests.support.simulated import SimulatedStore
from tests.support.world import World

GAMES_IN_AN_EVENING = 5
_STORM_SECONDS, _PATIENCE_SECONDS, _GRACE = 25, 3000, 8
FAULTS = ["crash", "disk", "cut", "close", "reconnect", "leave", "absence", "idle", "removal"]
FAULTS += ["night"]
_WEIGHTS = [3, 5, 4, 2, 2, 2, 2, 2, 2, 1]


class Person:
    """Wants to finish one game at their group's table, and keeps trying."""

    def __init__(self, evening, name, group):
        self.evening, self.name, self.group = evening, name, group
        self.random = evening.random
        self.attempt = self.random.randbytes(16).hex()
        self.cable = self.token = self.view = None
        self.welcomed = self.finished = False
        self.heard = self.away_until = self.idle_until = 0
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
            self._lose_patience()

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
                if message["code"] == "removed":
                    self.evening.referee.removed.add((self.view["table"], self.name))
                if not self.welcomed:
                    self.drop()
            case "view":
                self._see(message)
            case "tournament":
                self._hear(message)

    def _hear(self, tournament):
        raise AssertionError(f"{self.name} has entered no tournament")

    def _see(self, view):
        self.evening.referee.saw(self.name, view)
        assert view["turn"] >= self.latest_turn.get(view["table"], 0), "a seen move was lost"
        self.latest_turn[view["table"]] = view["turn"]
        if view.get("adjourned") and self.view and self.view.get("adjourned"):
            empty = all(seat["bot"] or seat.get("away") == "left" for seat in view["seats"])
            assert empty or view["turn"] == self.view["turn"], "an adjourned game went on"
        self.evening.seen.update(key for key in ("adjourned", "called") if key in view)
        self.view = view
        self._react(view)

    def _react(self, view):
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
        else:
            self._move(view)

    def _lose_patience(self):
        view = self.view
        if view is None or self.finished or self.evening.clock.time < self.idle_until:
            return
        if view.get("adjourned"):
            self.send("pause", paused=False)
        elif "clock_in" in view:
            self.send("call_clock")

    def _move(self, view):
        if view["active"] == view["you"] and self.evening.clock.time >= self.idle_until:
            anywhere = self.random.randrange(len(view["seats"]))
            seat = view["you"] if self.random.random() < 0.8 else anywhere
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
            options["reserve"] = group.reserve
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
        self.reserve = random.choice([0, 10])
        self.people = []
        for seat in range(random.randint(1, min(self.seats, 3))):
            self.people.append(Person(evening, f"P{number}.{seat}", self))


class Entrant(Person):
    """Wants to see a tournament to its end, and enters again whenever they are out."""

    tournament = None

    def _hear(self, tournament):
        self.group.code = self.group.code or tournament["tournament"]
        if tournament["tournament"] != self.group.code:
            return
        before, self.tournament = self.tournament, tournament
        assert before is None or tournament["played"] >= before["played"], "a result was lost"
        if tournament["phase"] == "over":
            self.group.podium, self.finished = tournament, True
            self.cable.hang_up()

    def _react(self, view):
        self._move(view)

    def _lose_patience(self):
        # Some leave even this to the server.
        if self is not self.group.people[-1]:
            super()._lose_patience()

    def _act(self):
        group, known = self.group, self.tournament
        standings = known["standings"] if known else ()
        if group.code is None:
            if self is group.people[0]:
                self.send("open_tournament", variant="standard", games=group.games, target=10)
        elif group.podium is not None:
            self.send("follow_tournament", tournament=group.code)
        elif not any(each["name"] == self.name and not each["out"] for each in standings):
            self.send("enter", tournament=group.code)
        elif known["phase"] == "waiting" and len(standings) >= group.quorum:
            self.send("begin", tournament=group.code)
        if self.view is not None:
            self._move(self.view)


class Field:
    """A tournament's entrants. It may begin without the last of them."""

    def __init__(self, evening):
        random = evening.random
        self.code = self.podium = None
        self.games, size = random.randint(1, 3), random.choice([2, 3, 6, 7])
        self.quorum = max(size - random.randrange(2), 2)
        self.people = []
        for number in range(size):
            self.people.append(Entrant(evening, f"T{number}", self))


class Evening(World):
    def __init__(self, seed, store=SimulatedStore):
        self.stormy = True
        super().__init__(seed, store, pace=0.1, grace=_GRACE)
        self.referee, self.seen = Referee(self), set()
        self.groups = [Group(self, number) for number in range(GAMES_IN_AN_EVENING)]
        self.people = [person for group in self.groups for person in group.people]
        self.field = Field(self) if seed % 3 == 0 else None
        self.people += self.field.people if self.field else []
        self.faults, self._storm_ends = [], _STORM_SECONDS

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
        self.stormy, self.database.fault = False, None
        if self.server is None:
            self.start()
        while not all(person.finished for person in self.people):
            assert self.clock.time < _PATIENCE_SECONDS, "a game could not finish"
            self.wait(5)
        self.referee.audit()
        if self.field is not None:
            self.referee.audit_tournament(self.field.code, self.field.podium)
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
