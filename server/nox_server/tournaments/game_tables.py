"""The tables of a tournament's current game: opens them, keeps them moving, collects results."""

from collections.abc import Callable
from functools import reduce

from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.state.credit import credits_of
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.state.tournament import DrawnTable, TournamentState
from nox_server.storage.store import ignore
from nox_server.tables import actions, seating
from nox_server.tables.table import Table
from nox_server.tournaments.actions import Result


def result_so_far(table: Table) -> dict[int, Result]:
    """The table's totals, keyed by its id. Empty if its game has not begun."""
    return _result(table.state, table.presence.has_stand_in)


def _result(state: TableState, has_stand_in: Callable[[Seat], bool]) -> dict[int, Result]:
    if state.game is None:
        return {}
    unearned = (each.holder.player or 0 for each in credits_of(state) if not each.earned)
    absent = (seat.player for seat in state.header.seats if seat.player and has_stand_in(seat))
    return {state.id: Result(state.game.totals, tuple(unearned), tuple(absent))}


class GameTables:
    def __init__(self, lobby: Lobby, services: Services) -> None:
        self.tables: dict[int, Table] = {}
        self.results: dict[int, Result] = {}
        """By table, until they are stored."""
        self._lobby = lobby
        self._services = services
        self._attended: dict[int, float] = {}

    def codes(self, state: TournamentState) -> tuple[str, ...]:
        tables = (self.tables.get(drawn.table) for drawn in state.unfinished_tables)
        return tuple(table.code for table in tables if table and not table.closed)

    def take_result(self, table: Table) -> None:
        self.results |= result_so_far(table)

    def recover_result(self, state: TableState) -> None:
        """Take the result of a game that ended just before a crash. Its seats tell who was away."""
        self.results |= _result(state, lambda seat: seat.left or seat.idle)

    def advance(self, state: TournamentState, *, has_quorum: bool) -> None:
        """Open missing tables and hurry slow ones. Safe to call at any time, also after a crash."""
        wanted = {drawn.table for drawn in state.unfinished_tables}
        self.tables = {n: table for n, table in self.tables.items() if n in wanted}
        self.results = {n: result for n, result in self.results.items() if n in wanted}
        for drawn in state.unfinished_tables:
            table = self.tables.get(drawn.table)
            if drawn.table in self.results:
                continue
            if table is None or (table.closed and table.state.game is None):
                self._open(state, drawn)
            elif table.closed:
                # The operator closed it, or it failed. Its totals so far stand.
                self.take_result(table)
            elif table.state.phase == "playing":
                self._enforce_deadlines(
                    table, has_quorum=has_quorum, awaited=len(wanted) < len(state.draws[-1])
                )

    def _open(self, state: TournamentState, drawn: DrawnTable) -> None:
        lobby, players = self._lobby, {each.player.id: each.player for each in state.entrants}
        options = Options(state.variant, len(drawn.players), state.target, hints=False)
        header = Header(
            lobby.new_code(False), options, (), lobby.new_secret(), tournament=state.code
        )
        table = self.tables[drawn.table] = lobby.open(TableState(drawn.table, header))
        seated = reduce(seating.join, map(players.__getitem__, drawn.players), table.state)
        table.submit(lambda _: actions.start(seated), ignore)

    def _enforce_deadlines(self, table: Table, *, has_quorum: bool, awaited: bool) -> None:
        """Hand a deserted table to bots, and call the clock at one that others are waiting for."""
        now, number = self._services.clock.now(), table.state.id
        if table.presence.attended or not has_quorum or number not in self._attended:
            self._attended[number] = now
        deserted = now - self._attended[number] >= self._services.settings.grace
        if deserted and has_quorum and not table.presence.attended and table.state.header.members():
            table.submit(seating.abandon, ignore)
        if has_quorum and awaited and table.presence.attended:
            table.submit(actions.resume, ignore)
            if table.clock_calls.callable_in() == 0:
                table.submit(table.clock_calls.call, ignore)
