"""The simulation's invariants: no seen move is lost, and no hidden card is sent, and so on."""

from collections import Counter

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move, unpack_moves
from nox_server.storage import games, tournaments
from tests.support.bookkeeper import moves_made

# A new field in a view must be added here by somebody who has checked that it is public.
PUBLIC = {"type", "table", "variant", "phase", "turn", "deck", "seats", "capacity", "target"}
PUBLIC |= {"you", "hand", "active", "opener", "host", "last", "rounds", "ending", "winners"}
PUBLIC |= {"game", "commitment", "private", "hints", "timer", "seconds_left", "paused"}
PUBLIC |= {"watchers", "applicant", "reserved", "wins", "more_watchers"}
PUBLIC |= {"reserve", "clock_in", "called", "adjourned", "tournament"}
PUBLIC |= {"practice", "altered", "speed", "reserved_offline", "pause_from", "you_left"}
PUBLIC |= {"you_were_declined", "tournament_goes_on", "rematch_to_watch", "rematch_closed"}
PUBLIC |= {"tournament_ended", "last_by_stand_in", "removed", "more_removed"}
PUBLIC_OF_A_SEAT = {"name", "bot", "connected", "cards", "kitty", "score", "away", "stand_in"}
PUBLIC_OF_A_SEAT |= {"again", "stand_in_seconds", "removed", "reserve_left", "earlier", "credited"}
PUBLIC_OF_A_SEAT |= {"strength", "program"}


class Referee:
    """Checks each view against its own replay of all that anyone has seen."""

    def __init__(self, world):
        self.world = world
        self.states, self.moves = {}, {}
        self.heats, self.removed = {}, set()
        self.closed = set()
        """The tables that the operator was asked to erase."""

    def saw(self, person, view):
        assert view.keys() <= PUBLIC, "a field that may be secret was sent"
        for seat in view["seats"]:
            assert seat.keys() <= PUBLIC_OF_A_SEAT, "a field that may be secret was sent"
        self._check_seating(person, view)
        if view["table"] in self.closed:
            return
        if view["phase"] == "waiting":
            assert not view["hand"], "a hidden card was sent"
            return
        game = self._state(view["table"], view["turn"])
        if view["you"] is not None:
            name = view["seats"][view["you"]]["name"]
            # The operator's orders put a number in its place.
            assert name in person.names or "#" in name, "a hidden card was sent"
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
            if code not in self.closed:
                assert self._stored(code)[1][: len(seen)] == seen, "a seen move was lost"
        playing = [state.header for state, _ in games.unfinished(self.world.database) if state.game]
        seated = [player for header in playing for player in header.members()]
        assert len(seated) == len(set(seated)), "somebody is seated twice"

    def audit_names(self):
        """Every live table calls people what they are called now."""
        now = dict(self.world.database.execute("SELECT id, name FROM players"))
        for table in self.world.server.lobby.tables.values():
            for name, player in table.state.header.people().items():
                assert name == now[player], f"{now[player]} is shown under an old name: {name}"

    def audit_tournament(self, code, told, called=str):
        """`told` is the last that the entrants heard of it. `called` says whose a name is."""
        database, points = self.world.database, Counter()
        ((state, _),) = tournaments.with_code(code, database)
        names = {each.player.id: each.player.name for each in state.entrants}
        for draw in state.draws:
            seated = [player for heat in draw for player in heat.players]
            assert len(seated) == len(set(seated)), "somebody is seated twice"
            for heat in draw:
                if len(heat.players) == 1:
                    points[called(names[heat.players[0]])] += 0 if heat.unearned else 12
                    continue
                ((table, _),) = games.finished(heat.table, database)
                seats = table.header.seats
                assert tuple(seat.player for seat in seats) == heat.players
                assert len(seats) <= state.seats
                made = Counter(each.player for each in moves_made(table))
                shares = Counter(each.seat for each in moves_made(table))
                totals = [
                    total if 2 * made[seat.player] >= shares[number] else -1
                    for number, (seat, total) in enumerate(
                        zip(seats, table.game.totals, strict=True)
                    )
                ]
                for seat, own in zip(seats, totals, strict=True):
                    beaten = sum(own > other for other in totals) + (totals.count(own) - 1) / 2
                    points[called(seat.name)] += round(24 * beaten / (len(totals) - 1)) * (own >= 0)
        query = "SELECT id FROM games WHERE instr(header, ?)"
        stored = [number for (number,) in database.execute(query, (f'"{code}"',))]
        drawn = [heat.table for draw in state.draws for heat in draw if len(heat.players) > 1]
        assert sorted(stored) == sorted(drawn), "a heat was not played exactly once"
        shown = Counter({called(each["name"]): each["points"] for each in told["standings"]})
        assert shown == points, "the standings do not follow from the games"

    def _check_seating(self, person, view):
        code, seats = view["table"], view["seats"]
        assert (code, person) not in self.removed, "somebody came back after their removal"
        assert all(seat.get("stand_in") for seat in seats if seat.get("removed"))
        if view.get("tournament"):
            first = self.heats.setdefault(view["game"], code)
            assert first == code, "a heat was not played exactly once"
        if view.get("called") is not None:
            assert view["called"] in (view["active"], view.get("host")), (
                "the wrong clock was called"
            )
            assert view["seconds_left"] <= self.world.settings.grace / 2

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
