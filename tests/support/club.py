"""Friends who play game after game, now in private and now in the open, while outsiders pry."""

from collections import Counter

from tests.support.outsider import Outsider
from tests.support.peer import any_move
from tests.support.people import Person

DOINGS = {"opened private", "made private", "made public", "rematch made private"}
DOINGS |= {"rematch made public", "practice made private", "private chat", "private game ended"}


class Member(Person):
    """Has no aim, and so puts up with any refusal."""

    def __init__(self, evening, name, club):
        super().__init__(evening, name, club)
        self._said = {}
        """The private table at which each line was typed."""

    def _tick(self):
        super()._tick()
        if self.welcomed and not self.finished:
            self._follow_a_whim()

    def _take(self, message):
        # A repeated move can arrive in the next game.
        if message.get("code") != "illegal_move":
            super()._take(message)
        # A line that crosses a change of access on its way is said in the open.
        private_table = self.view and self.view.get("private") and self.view["table"]
        if private_table and self._said.get(message.get("text")) == private_table:
            self.group.private_lines.add(message["text"])
            self.group.done.add("private chat")

    def _be_removed(self):
        pass

    def _see(self, view):
        self.group.note(self.view, view)
        self.view = view
        self._act()

    def _act(self):
        view = self.view
        if view and view["hand"] and view["active"] == view["you"]:
            self.send("play", **any_move(view))

    def _follow_a_whim(self):
        view, chance = self.view, self.random.random
        if view is None:
            self._find_seat()
            return
        text = f"line {self.random.getrandbits(48)}"
        self._said[text] = view["table"] if view.get("private") else None
        self.send("chat", text=text)
        if view["phase"] == "over":
            self.send("rematch" if chance() < 0.9 else "leave")
        elif view["phase"] == "waiting" and view["you"] == view.get("host"):
            self._host(view)
        elif view.get("practice") and chance() < (0.2 if view.get("private") else 0.7):
            self.send("practise", variant="standard", bots=["easy"], target=10)
        elif view.get("practice") and chance() < 0.2:
            self.send(self.random.choice(["take_back", "take_back", "abandon"]))

    def _find_seat(self):
        if self.group.code is not None:
            self.send("join", table=self.group.code)
        if self is self.group.members[0]:
            private = self.random.random() < 0.3
            self.send("create", variant="standard", seats=4, target=10, private=private)

    def _host(self, view):
        if self.random.random() < 0.4:
            self.send("configure", private=not view.get("private"))
        elif len(view["seats"]) > 1:
            self.send("start")
        else:
            self.send("add_bot", level="easy")


class Club:
    def __init__(self, evening):
        self.code = None
        """Of the latest table. Members and their guest pass it on by word of mouth."""
        self.private_codes, self.private_lines, self.done = set(), set(), set()
        self.tried = Counter()
        size = evening.random.choice([1, 1, 2, 2, 3])
        self.members = [Member(evening, f"Member {letter}", self) for letter in "ABC"[:size]]
        self.names = {member.name for member in self.members}
        self.outsiders = [
            Outsider(evening, "Prowler", self, restless=True),
            Outsider(evening, "Lurker", self),
            Outsider(evening, "Guest", self, invited=True),
        ]
        self.people = [*self.members, *self.outsiders]

    def note(self, before, view):
        """A member's view has changed."""
        private = view.get("private")
        if view["phase"] != "over":
            self.code = view["table"]
        if private:
            self.private_codes.add(view["table"])
        if private and view["phase"] == "over":
            self.done.add("private game ended")
        if before is None:
            if private and view["phase"] == "waiting":
                self.done.add("opened private")
        elif before["phase"] == view["phase"] and before.get("private") != private:
            what = "practice " if view.get("practice") else "rematch " if "wins" in view else ""
            self.done.add(f"{what}made {'private' if private else 'public'}")

    def close(self):
        for person in self.people:
            person.finished = True
            if person.cable is not None:
                person.cable.hang_up()
        for outsider in self.outsiders:
            assert not outsider.lines & self.private_lines, "an outsider read private chat"
