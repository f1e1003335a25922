"""Regulars who leave, take seats over, remove each other and change their names."""

from itertools import count

from nox_server.moderation.orders import Order
from tests.support.people import Person

HAPPENINGS = {"takeover", "removal", "readmission", "kept out", "kept out as somebody else"}
HAPPENINGS |= {"kept out under a new name", "ban", "unban", "release", "close"}


class Regular(Person):
    """One device. Whoever is at it has no aim, and so puts up with any refusal."""

    def __init__(self, evening, letter, pub):
        self.device = evening.random.randbytes(32).hex()
        self.removals, self.pardoned = {}, False
        """By table, the name and the token that were removed from it."""
        self._must_fail = {}
        self._letter = letter
        super().__init__(evening, f"{letter}{next(pub.numbers)}", pub)

    def _tick(self):
        super()._tick()
        if self.welcomed and not self.finished:
            self._follow_a_whim()

    def _take(self, message):
        removed = self._must_fail.pop(message.pop("id", None), None)
        if removed and not self.pardoned:
            assert message["type"] == "error", "somebody came back after their removal"
            if message["code"] == "not_allowed":
                how = " under a new name" * (removed[0] != self.name)
                how = " as somebody else" if removed[1] != self.token else how
                self.group.done.add(f"kept out{how}")
        if message.get("code") == "no_table" and self.random.random() < 0.5:
            self.group.code = None
        # A repeated move can arrive in the next game.
        if message.get("code") != "illegal_move":
            super()._take(message)

    def _be_removed(self):
        self.removals[self.view["table"]] = self.name, self.token
        self.group.done.add("removal")

    def _react(self, view):
        if view["phase"] != "over" and view["you"] is not None:
            self.group.code = view["table"]
        if any("earlier" in seat for seat in view["seats"]):
            self.group.done.add("takeover")
        self._act()

    def _act(self):
        if self.view and self.view["hand"] and self.random.random() < 0.9:
            self._move(self.view)

    def _follow_a_whim(self):
        view, chance = self.view, self.random.random()
        if chance < (0.06 if view else 0.2):
            self.rename()
        elif chance < (0.08 if view else 0.3):
            self._let_somebody_else_play()
        elif view is None:
            self._find_seat()
        elif view["phase"] == "over" and chance > 0.3:
            self.send("rematch" if view["you"] is not None else "leave")
        elif view["you"] is None:
            vacant = [n for n, s in enumerate(view["seats"]) if s["bot"] or s.get("stand_in")]
            if view["phase"] == "playing" and vacant:
                self.send("ask_for_seat", seat=self.random.choice(vacant))
            else:
                self.send("join", table=view["table"])
        elif view["you"] == view.get("host"):
            self._host(view)
        elif chance < 0.25:
            self.send("leave")

    def _let_somebody_else_play(self):
        self.cable.hang_up()
        self.cable, self.welcomed, self.token = None, False, None
        self.attempt = self.random.randbytes(16).hex()
        self.name = f"{self._letter}{next(self.group.numbers)}"
        self.names = {self.name}

    def _find_seat(self):
        if (code := self.group.code) is None:
            options = {"target": self.random.choice([10, 40, 80]), "hints": False}
            self.send("create", variant="standard", seats=self.random.randint(2, 4), **options)
            return
        self._must_fail[number := next(self.group.numbers)] = self.removals.get(code)
        self.send(self.random.choice(["join", "watch"]), table=code, id=number)

    def _host(self, view):
        chance, people = self.random.random(), self.group.people
        if view.get("applicant"):
            self.send("answer_applicant", name=view["applicant"]["name"], agree=chance < 0.9)
        elif chance < 0.25:
            self.send("remove", name=self.random.choice(people).name)
        elif chance < 0.35 and view.get("removed"):
            name = self.random.choice(view["removed"])
            for person in people:
                person.pardoned |= name.startswith((person._letter, "Banned"))
            self.group.done.add("readmission")
            self.send("readmit", name=name)
        elif view["phase"] == "waiting":
            alone = len(view["seats"]) < 2 or chance > 0.8
            self.send("add_bot", level="easy") if alone else self.send("start")


class Pub:
    def __init__(self, evening):
        self.evening, self.code, self.done, self.numbers = evening, None, set(), count(1)
        self._banned, letters = [], "VWXYZ"[: evening.random.randint(3, 5)]
        self.people = [Regular(evening, letter, self) for letter in letters]

    def order(self):
        """The operator steps in."""
        random = self.evening.random
        verb = random.choice(["ban", "unban", "unban", "release", "close"])
        subject = random.choice(self.people).name
        if verb == "ban":
            self._banned.append(subject)
        elif verb == "unban" and self._banned:
            subject = self._banned.pop()
        elif verb == "close":
            subject = self.code or "NONE"
            self.evening.referee.closed.add(subject)
        self.evening.server.moderator.carry_out(
            Order(verb, subject), lambda outcome: outcome.failed or self.done.add(verb)
        )

    def close(self):
        for person in self.people:
            person.finished = True
            if person.cable is not None:
                person.cable.hang_up()
