"""The simulation's own account of who played, against which careers and ratings are checked."""

from collections import Counter, defaultdict
from typing import NamedTuple

from nox_protocol.game.game import Game
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move, stand_in_moves, unpack_moves
from nox_protocol.game.shuffle import commitment_to
from nox_protocol.wire.archive import FIRST_RATING
from nox_server.storage import games


class Made(NamedTuple):
    turn: int
    seat: int
    player: int | None
    """None for a bot, also one that stands in."""
    move: Move


def moves_made(state):
    game, by_bot = Game.begin(state.header.setup()), set(stand_in_moves(state.moves))
    for turn, move in enumerate(unpack_moves(state.moves)):
        seat = state.header.seats[game.round.active]
        holder = next((each for each in seat.earlier if turn < each.until), seat)
        yield Made(turn, game.round.active, None if turn + 1 in by_bot else holder.player, move)
        game = game.play(move)


class Bookkeeper:
    def __init__(self, database):
        self.database = database
        self.sent = set()
        """Each move that anybody sent: player, turn and move."""
        self.removers_behind = set()
        """By deal and player, the hosts who were seen to remove a rival while not in the lead."""

    def saw(self, player, before, view):
        """Two views in a row of one connection."""
        if view["phase"] != "playing" or before.get("game") != view["game"]:
            return
        seats, own = view["seats"], view["you"]
        was, now = (sum("removed" in seat for seat in each["seats"]) for each in (before, view))
        if now > was and own is not None and own == before.get("host") == view.get("host"):
            standing = [seat["score"] + Kitty.of(seat["kitty"]).worth for seat in seats]
            if standing.pop(own) <= max(standing):
                self.removers_behind.add((view["commitment"], player))

    def audit(self):
        played, won, best, rated = Counter(), Counter(), Counter(), Counter()
        rating = defaultdict(lambda: FIRST_RATING)
        for finish, number in self._rows("SELECT number, game FROM finishes ORDER BY number"):
            ((state, _),) = games.finished(number, self.database)
            seats, earned = self._players(state)
            private = state.header.options.private
            played.update(() if private else seats.keys())
            totals = state.game.totals
            rivals = [totals[seats[p]] for p in earned] if state.header.tournament else totals
            for player in () if state.header.altered or private else earned:
                won[player] += totals[seats[player]] == max(rivals) > 0
                best[player] = max(best[player], *(r[seats[player]] for r in state.game.rounds))
            after = dict(
                self._rows("SELECT player, rating FROM past_ratings WHERE number = ?", finish)
            )
            starters = {seat.holders(0)[0].player for seat in state.header.seats} - {None}
            if state.header.rated:
                assert starters | earned <= after.keys() <= seats.keys(), "a result was dodged"
            for player, now in after.items():
                assert state.header.rated, "an unrated game was rated"
                assert player in earned or now <= rating[player], "a gain was not earned"
            rating |= after
            rated.update(after.keys())
            listed = self._rows("SELECT player FROM results WHERE game = ? AND player", number)
            assert {player for (player,) in listed} == seats.keys(), "the history lacks somebody"
        query = "SELECT player, count(*), sum(won), max(best_kitty) FROM outings GROUP BY player"
        careers = {row[0]: row[1:] for row in self._rows(query)}
        earned = {p: (played[p], won[p], best[p]) for p in played}
        assert careers == earned, f"a gain was not earned: {careers.items() ^ earned.items()}"
        counted = dict(self._rows("SELECT player, games FROM ratings"))
        assert counted == rated, "a result did not count exactly once"
        finished = self._rows("SELECT id FROM games WHERE finished")
        assert sorted(finished) == sorted(self._rows("SELECT game FROM finishes"))

    def _players(self, state):
        """Everybody's first seat, and those who may gain."""
        header, made = state.header, list(moves_made(state))
        for each in () if header.altered else made:
            sent = each.player, each.turn, each.move
            assert each.player is None or sent in self.sent, "a move has the wrong mover"
        spells = [
            (since, number, holder.player)
            for number, seat in enumerate(header.seats)
            for since, holder in zip(
                (0, *(each.until for each in seat.earlier)), seat.holders(0), strict=True
            )
        ]
        seats = {player: n for _, n, player in sorted(spells, key=lambda s: s[:2])[::-1] if player}
        own, share = Counter((e.player, e.seat) for e in made), Counter(e.seat for e in made)
        hosts = {each.host for each in header.oustings}
        # Not by id, because that of a closed table is given out again.
        deal = commitment_to(header.secret)
        seen = {player for each, player in self.removers_behind if each == deal}
        assert seen <= hosts, "a removal was forgotten"
        return seats, {p for p, n in seats.items() if 2 * own[p, n] >= share[n]} - hosts

    def _rows(self, query, *values):
        return self.database.execute(query, values).fetchall()
