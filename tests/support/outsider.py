"""Somebody who tries every request, over and over, to learn about a club's private tables.

Each frame for them is judged as it is written, against what is private at that moment.
"""

import msgpack
import msgspec

from nox_protocol.game.shuffle import commitment_to
from nox_protocol.wire.codec import REQUESTS
from nox_server.storage import games
from tests.support.people import Person
from tests.support.records import random_record

_RECORD = msgspec.to_builtins(random_record(seats=2))
_RECORD["moves"] = _RECORD["moves"][:2]
# Just within the limit on messages.
_SECONDS_BETWEEN_REQUESTS = 0.07
_LEAD_AWAY = {"create", "join", "leave", "play_on", "practise", "watch"}
# These say who is on the server and not where. Chat is judged by its text.
_MAY_NAME_ANYBODY = {"people", "crowd", "ladder", "player", "chat", "recent_chat"}
_WON = "total = (SELECT max(total) FROM results WHERE game = finishes.game)"


class Outsider(Person):
    def __init__(self, evening, name, club, *, restless=False, invited=False):
        """One who is not `restless` stays at a table of the club's. The `invited` know its code."""
        self.restless, self.invited = restless, invited
        self.lines = set()
        """All the chat that they were sent while they were not invited."""
        self._codes, self._untried = [], []
        self._tournament, self._seated = "NONE", False
        super().__init__(evening, name, club)
        self._pry()

    def fields(self):
        """For each request. One that is missing here fails the simulation."""
        club, choice, view = self.group, self.random.choice, self.view or {}
        code = club.code if self.invited else choice(self._codes[-2:] or [None])
        table, tournament = {"table": code or "NONE"}, {"tournament": self._tournament}
        name, turn = {"name": choice(club.members).name}, {"turn": view.get("turn", 0)}
        any_game = self.random.randint(1, games.highest_id(self.evening.database) + 1)
        bare = ["abandon", "call_clock", "history", "invitation", "ladder", "leave", "moves"]
        bare += ["ping", "pong", "recall", "rematch", "start", "take_back", "who", "memory"]
        bare += ["luck", "seat_code", "sign_out_others", "past_tournaments"]
        return {kind: {} for kind in bare} | {
            "remember": {"topic": "settings", "text": "{}"},
            "add_bot": {"level": "easy"},
            "answer_applicant": {"name": self.name, "agree": True},
            "ask_for_seat": {"seat": 1},
            "begin": tournament,
            "chat": {"text": "Who is there?"},
            "configure": {"timer": 0},
            "confirm": {"confirmation": "0" * 64},
            "contribute": {"commitment": view.get("commitment", "0" * 64), "randomness": "0" * 64},
            "create": {"variant": "standard", "seats": 2},
            "end_tournament": tournament,
            "configure_tournament": {"games": 1, **tournament},
            "pause_tournament": {"paused": False, **tournament},
            "hand_over": tournament | {"name": self.name},
            "remove_entrant": tournament | name,
            "readmit_entrant": tournament | name,
            "enter": tournament,
            "follow_tournament": tournament,
            "hello": {"protocol": 1, **name},
            "hint": turn,
            "join": table,
            "list": {"follow": True, "crowd": True},
            "open_tournament": {"variant": "standard", "games": 1},
            "past_tournament": tournament,
            "pause": {"paused": False},
            "play": {"card": choice(view.get("hand") or [1]), "seat": 0, **turn},
            "play_on": {"record": _RECORD, "seat": 0},
            "player": name,
            "practise": {"variant": "standard", "bots": ["easy"]},
            "prove": {"share": "0" * 66, **name},
            "readmit": name,
            "record": {"game": choice([view.get("game", any_game), any_game])},
            "remove": name,
            "rename": {"name": self.name},
            "review": {"record": _RECORD, "seat": 0},
            "review_moves": {"earlier": 0, "moves": []},
            "watch": table,
            "withdraw": tournament,
        }

    def _pry(self):
        if self.finished:
            return
        self.evening.clock.after(_SECONDS_BETWEEN_REQUESTS, self._pry)
        if not self.welcomed:
            return
        self._untried = self._untried or self.random.sample(sorted(REQUESTS), len(REQUESTS))
        kind, view = self._untried.pop(), self.view
        if view and view["you"] is not None and self.random.random() < 0.3:
            # A seat would hold the club up, or keep them from its tables.
            self._untried.append(kind)
            kind = "leave"
        elif kind in _LEAD_AWAY and self._would_rather_stay():
            kind = self.random.choice(["rematch", "recall", "record"])
        self.group.tried[kind] += 1
        self.send(kind, **self.fields()[kind])

    def _would_rather_stay(self):
        if self.restless or self.view is None or not self._is_the_clubs(self.view):
            return False
        return self.view["phase"] != "over" or self.random.random() < 0.95

    def _act(self):
        pass

    _lose_patience = _be_removed = _act

    def _see(self, view):
        self.view = view

    def _hear(self, tournament):
        self._tournament = tournament["tournament"]

    def _take(self, message):
        if message["type"] != "error" or not self.welcomed:
            super()._take(message)
        for listing in (*message.get("tables", ()), message.get("listing")):
            if isinstance(listing, dict) and not self.group.names.isdisjoint(listing["players"]):
                self._codes.append(listing["table"])

    def _is_the_clubs(self, view):
        return any(seat["name"] in self.group.names for seat in view["seats"])

    def _plug_in(self, receive, closed):
        cable = super()._plug_in(receive, closed)
        carry = cable.write

        def write(data):
            carry(data)
            while data and cable.up:
                end = 4 + int.from_bytes(data[:4])
                self._judge(msgpack.unpackb(data[4:end]), data[4:end])
                data = data[end:]

        cable.write = write
        return cable

    def _judge(self, message, frame):
        self._note_any_right_to_know(message)
        self._judge_finished_games(message)
        if self.invited:
            return
        lines = [message] if message["type"] == "chat" else message.get("lines", ())
        self.lines.update(line["text"] for line in lines)
        for header in self._clubs_tables(private=True):
            for secret in (header.code, commitment_to(header.secret)):
                assert secret.encode() not in frame, f"an outsider learned a code: {message}"
        for person in message.get("people", ()):
            assert person.get("table") or not person.get("watching"), "an outsider learned a name"
        if message["type"] not in _MAY_NAME_ANYBODY:
            for name in (name for name in self.group.names if name.encode() in frame):
                in_the_open = self._sat_in_the_open(name) or self._was_removed_in_the_open(name)
                assert in_the_open, f"an outsider learned a name: {message}"
        for name, wins in message.get("wins", {}).items() if message["type"] == "view" else ():
            assert wins <= self._public_games(name, _WON), "an outsider learned a result"

    def _note_any_right_to_know(self, message):
        """Whoever has a seat stays when it turns private, and is asked to its rematch."""
        if message["type"] == "view":
            seated = message["you"] is not None and self._is_the_clubs(message)
            stayed = self._seated and message.get("private")
            self.invited |= bool(seated and (stayed or message["phase"] == "over"))
            self._seated = seated
        elif message["type"] == "left":
            self._seated = False
        elif message["type"] == "welcome":
            # A crash may have hidden from them that they got a seat.
            self.invited |= message.get("table") in {
                header.code for header in self._clubs_tables(private=True)
            }

    def _judge_finished_games(self, message):
        told = {"record": [message], "history": message.get("games")}.get(message["type"], ())
        query = "SELECT private, sum(name = ?) FROM finishes JOIN results USING (game) WHERE game=?"
        for each in told:
            ((private, played),) = self.evening.database.execute(query, (self.name, each["game"]))
            assert played or not private, "an outsider got a private game's record"

    def _clubs_tables(self, *, private):
        headers = (table.state.header for table in self.evening.server.lobby.tables.values())
        return [
            header
            for header in headers
            if header.options.private == private
            and any(seat.name in self.group.names for seat in header.seats)
        ]

    def _sat_in_the_open(self, name):
        seats = (seat for header in self._clubs_tables(private=False) for seat in header.seats)
        return any(seat.name == name for seat in seats) or self._public_games(name)

    def _was_removed_in_the_open(self, name):
        return any(
            each.name == name and each.id not in table.state.header.removed_in_private
            for table in self.evening.server.lobby.tables.values()
            for each in table.state.header.removed
        )

    def _public_games(self, name, condition="true"):
        query = "SELECT count(*) FROM finishes JOIN results USING (game) "
        query += f"WHERE NOT private AND name = ? AND {condition}"
        return self.evening.database.execute(query, (name,)).fetchone()[0]
