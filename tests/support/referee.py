"""The simulation's invariants: no seen move is lost, and no hidden card is sent."""

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move, unpack_moves
from nox_server.storage import games

# A new field in a view must be added here by somebody who has checked that it is public.
PUBLIC = {"type", "table", "variant", "phase", "turn", "deck", "seats", "capacity", "target"}
PUBLIC |= {"you", "hand", "active", "opener", "host", "last", "rounds", "ending", "winners"}
PUBLIC |= {"game", "commitment", "private", "hints", "timer", "seconds_left", "paused"}
PUBLIC |= {"watchers", "applicant", "reserved", "wins"}
PUBLIC_OF_A_SEAT = {"name", "bot", "connected", "cards", "kitty", "score", "away", "stand_in"}
PUBLIC_OF_A_SEAT |= {"again", "stand_in_seconds"}


class Referee:
    """Checks each view against its own replay of all that anyone has seen."""

    def __init__(self, world):
        self.world = world
        self.states, self.moves = {}, {}

    def saw(self, name, view):
        assert view.keys() <= PUBLIC, "a field that may be secret was sent"
        for seat in view["seats"]:
            assert seat.keys() <= PUBLIC_OF_A_SEAT, "a field that may be secret was sent"
        if view["phase"] == "waiting":
            assert not view["hand"], "a hidden card was sent"
            return
        game = self._state(view["table"], view["turn"])
        names = [seat["name"] for seat in view["seats"]]
        assert view["you"] is None or names[view["you"]] == name, "a hidden card was sent"
        own = () if view["you"] is None else game.round.hands[view["you"]]
        assert view["hand"] == own, "a hidden card was sent"
        shown = [seat["kitty"] for seat in view["seats"]]
        assert shown == [kitty.stacks for kitty in game.round.kitties], "a seen move was lost"
        assert view["rounds"] == game.rounds, "a seen move was lost"
        if view["last"]:
            last = view["last"]
            move = Move(last["card"], last["seat"], last["onto"])
            assert move == self.moves[view["table"]][view["turn"] - 1], "a seen move was lost"

    def audit(self):
        """What is stored must begin with all that was seen."""
        for code, seen in self.moves.items():
            assert self._stored(code)[1][: len(seen)] == seen, "a seen move was lost"

    def _state(self, code, turn):
        states = self.states.setdefault(code, [])
        if turn >= len(states):
            header, stored = self._stored(code, since=max(len(states) - 1, 0))
            if not states:
                states.append(Game.begin(header().setup()))
            moves = self.moves.setdefault(code, [])
            assert len(moves) + len(stored) >= turn, "a move was shown before it was stored"
            for move in stored[: turn - len(moves)]:
                moves.append(move)
                states.append(states[-1].play(move))
        return states[turn]

    def _stored(self, code, since=0):
        query = "SELECT header, moves FROM games WHERE instr(header, ?) AND instr(header, ?)"
        row = self.world.database.execute(query, (f'"{code}"', '"started":true')).fetchone()
        assert row is not None, "a game was shown before it was stored"
        return lambda: games.decode_header(row[0]), list(unpack_moves(row[1][2 * since :]))
