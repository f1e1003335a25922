"""The people of a simulated evening who play at public tables and in tournaments."""

import msgpack

from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move
from tests.support.peer import framed


class Person:
    """Wants to finish one game at their group's table, and keeps trying."""

    device = None

    def __init__(self, evening, name, group):
        self.evening, self.name, self.group = evening, name, group
        self.random, self.names = evening.random, {name}
        self.attempt = self.random.randbytes(16).hex()
        self.cable = self.token = self.view = None
        self.welcomed = self.finished = self.is_home = False
        self.heard = self.away_until = self.idle_until = 0
        self.latest_turn = {}
        self._tick()

    def go_home(self):
        if self.cable is not None:
            self.drop()
        self.finished = self.is_home = True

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
        cable = self.cable = self._plug_in(
            lambda data: self.cable is cable and self._receive(data),
            lambda: self.cable is cable and self.drop(),
        )
        proofs = {"token": self.token, "attempt": self.attempt, "device": self.device}
        self.send("hello", protocol=1, name=self.name, **proofs)

    def rename(self):
        self.names.add(name := f"{min(self.names)} {len(self.names)}")
        self.send("rename", name=name)

    def _plug_in(self, receive, closed):
        return self.evening.plug_in(receive, closed)

    def drop(self):
        self.cable.up = self.welcomed = False
        self.cable = None

    def send(self, kind, **fields):
        data = framed({"type": kind, **fields})
        cable, cut = self.cable, self.random.randrange(len(data))
        if kind == "play" and (player := cable.session.player):
            move = Move(fields["card"], fields["seat"], fields.get("onto"))
            self.evening.bookkeeper.sent.add((player.id, fields["turn"], move))
        if self.evening.stormy and kind == "play" and self.random.random() < 0.05:
            self.evening.clock.after(self.random.expovariate(2), lambda: cable.send(data))
        for piece in (data[:cut], data[cut:]) if self.random.random() < 0.1 else (data,):
            cable.send(piece)

    def _receive(self, data):
        self.heard = self.evening.clock.time
        self._take(msgpack.unpackb(data[4:], use_list=False))

    def _take(self, message):
        match message["type"]:
            case "ping":
                self.send("pong")
            case "welcome":
                self.token, self.welcomed = message["token"], True
                self.name = message["name"]
            case "renamed":
                self.name = message["name"]
                self.evening.seen.add("renamed")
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
                if message["code"] == "removed" and message["reason"] != "seat_given_away":
                    self._be_removed()
                if not self.welcomed:
                    self.drop()
            case "view":
                self._see(message)
            case "tournament":
                self._hear(message)

    def _be_removed(self):
        self.evening.referee.removed.add((self.view["table"], self))

    def _hear(self, tournament):
        raise AssertionError(f"{self.name} has entered no tournament")

    def _see(self, view):
        self.evening.referee.saw(self, view)
        if self.view and (player := self.cable.session.player):
            self.evening.bookkeeper.saw(player.id, self.view, view)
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
            legal = Kitty.of(view["seats"][seat]["kitty"])
            onto = self.random.choice(legal.places(card)) if self.random.random() < 0.2 else None
            self.send("play", turn=view["turn"], card=card, seat=seat, onto=onto)

    def _find_seat(self):
        group = self.group
        if group.code in self.evening.finished_codes():
            self.finished = True
            self.cable.hang_up()
        elif group.code is not None:
            self.send(self.random.choice(["join", "join", "watch"]), table=group.code)
        elif self is present(group)[0]:
            options = {"variant": group.variant, "timer": group.timer, "target": group.target}
            options["reserve"] = group.reserve
            self.send("create", seats=group.seats, **options)

    def _set_up(self, view, group):
        seated = {seat["name"] for seat in view["seats"]}
        complete = all(person.names & seated for person in present(group))
        if view["you"] is None:
            self.send("join", table=view["table"])
        elif view["you"] == view["host"] and complete:
            full = len(view["seats"]) == group.seats
            self.send("start") if full else self.send("add_bot", level="easy")


def present(group):
    return [person for person in group.people if not person.is_home]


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
        if view["phase"] == "waiting" and self.random.random() < 0.5:
            self.send("contribute", commitment=view["commitment"], randomness="0" * 64)
        self._move(view)

    def _lose_patience(self):
        # Some leave calling the clock to the server.
        if self is not self.group.people[-1] or (self.view and self.view.get("adjourned")):
            super()._lose_patience()

    def _act(self):
        group, known = self.group, self.tournament
        standings = known["standings"] if known else ()
        if group.code is None:
            if self is group.people[0]:
                self.send("open_tournament", variant="standard", target=10, **group.options)
        elif group.podium is not None:
            self.send("follow_tournament", tournament=group.code)
        elif not any(each["name"] in self.names and not each["out"] for each in standings):
            self.send("enter", tournament=group.code)
        elif known["organiser"] in self.names:
            self._organise(known, {"tournament": group.code})
        if self.view is not None:
            self._move(self.view)

    def _organise(self, known, code):
        """Once the storm is over they do only what a tournament cannot do by itself."""
        here, entered = len(present(self.group)), len(known["standings"])
        ready = entered >= min(self.group.quorum, here)
        if self.evening.stormy and self.random.random() < 0.1:
            self.send("hand_over", name=self.random.choice(known["standings"])["name"], **code)
            self.send("pause_tournament", paused=True, **code)
        elif known["phase"] == "waiting" and entered == here == 1:
            self.send("end_tournament", **code)
        elif ready if known["phase"] == "waiting" else known["paused"] and not known["tables"]:
            self.send("begin", **code)


class Field:
    """A tournament's entrants. It may begin without the last of them."""

    def __init__(self, evening):
        random = evening.random
        self.code = self.podium = None
        self.options = {"games": random.randint(1, 3), "seats": random.choice([2, 4, 6])}
        size = random.choice([2, 3, 6, 7])
        self.quorum = max(size - random.randrange(2), 2)
        self.people = []
        for number in range(size):
            self.people.append(Entrant(evening, f"T{number}", self))

    def entered(self):
        known = [person for person in self.people if person.tournament]
        return [p for p in known if any(e["name"] in p.names for e in p.tournament["standings"])]
