"""The tables of a tournament's current game: opens them, keeps them moving, collects results."""

from collections.abc import Callable
from functools import partial, reduce

from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.session.session import Session
from nox_server.state.credit import credits_of
from nox_server.state.player import Player
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.state.tournament import DrawnTable, TournamentState
from nox_server.storage.store import ignore
from nox_server.tables import actions, seating
from nox_server.tables.table import Table
from nox_server.tournaments.actions import Result


def result_so_far(table: Table) -> dict[int, Result]:
    """The table's totals, keyed by its id. Empty if its game has not begun."""
    return _result(table.latest, table.presence.has_stand_in)


def result_if_closed(table: Table) -> dict[int, Result]:
    """Where nobody has scored, it counts for nobody."""
    everybody = tuple(seat.player or 0 for seat in table.state.header.seats)
    return {
        number: got if any(got.totals) else got._replace(unearned=everybody)
        for number, got in result_so_far(table).items()
    }


def _result(state: TableState, has_stand_in: Callable[[Seat], bool]) -> dict[int, Result]:
    if (game := state.game) is None:
        return {}
    idle = (each for each in credits_of(state) if not each.earned)
    seats = (seat for seat in state.header.seats if has_stand_in(seat) and not seat.left)
    unearned, absent = (each.holder.player or 0 for each in idle), (s.player or 0 for s in seats)
    return {state.id: Result(game.totals, tuple(unearned), tuple(absent))}


def _send_away(state: TableState, player: Player) -> TableState:
    if player.id in state.header.barred:
        return state
    return seating.bar(seating.leave(state, player), player)


class GameTables:
    def __init__(self, lobby: Lobby, services: Services) -> None:
        self.tables: dict[int, Table] = {}
        """By id. Those of earlier games stay for as long as somebody is at them."""
        self.results: dict[int, Result] = {}
        """By table, until they are stored."""
        self._lobby = lobby
        self._services = services
        self._screens: list[Session] = []
        self._attended: dict[int, float] = {}

    def running(self, state: TournamentState) -> list[Table]:
        tables = (self.tables.get(drawn.table) for drawn in state.unfinished_tables)
        return [table for table in tables if table and not table.closed]

    def leavers(self, state: TournamentState) -> dict[int, tuple[int, ...]]:
        """By table, who has left it, where the tournament has yet to hear of that."""
        found = {}
        for drawn in state.unfinished_tables:
            table = self.tables.get(drawn.table)
            if table is not None:
                left = tuple([seat.player or 0 for seat in table.state.header.seats if seat.left])
                if left != drawn.left:
                    found[drawn.table] = left
        return found

    def show_on(self, screens: list[Session]) -> None:
        """These screens see every table from now on, and those of before see none."""
        gone, self._screens = [each for each in self._screens if each not in screens], screens
        for table in self.tables.values():
            for screen in gone:
                if screen not in table.presence.receivers.values():
                    table.presence.remove_screen(screen)
            for screen in screens if table.state.phase != "over" and not table.closed else ():
                table.show_on(screen)

    def take_result(self, table: Table) -> None:
        self.results |= result_if_closed(table)

    def recover_result(self, state: TableState) -> None:
        """Take the result of a game that ended just before a crash. Its seats tell who was away."""
        self.results |= _result(state, lambda seat: seat.idle)

    def advance(self, state: TournamentState, *, has_quorum: bool) -> None:
        """Open missing tables and hurry slow ones. Safe to call at any time, also after a crash."""
        unfinished = state.unfinished_tables
        wanted = {drawn.table for drawn in unfinished}
        awaited = any(drawn.totals and drawn.table for drawn in state.draws[-1])
        self.tables = {n: t for n, t in self.tables.items() if n in wanted or not t.closed}
        self.results = {n: result for n, result in self.results.items() if n in wanted}
        for drawn in unfinished:
            table = self.tables.get(drawn.table)
            if drawn.table in self.results:
                continue
            if table is None or (table.closed and table.state.game is None):
                self._open(state, drawn)
            elif table.closed:
                # The operator closed it, or it failed. Its totals so far stand.
                self.take_result(table)
            elif table.state.phase == "playing":
                self._enforce_removals(table, state, drawn)
                self._enforce_deadlines(table, has_quorum=has_quorum, awaited=awaited)

    def _open(self, state: TournamentState, drawn: DrawnTable) -> None:
        lobby, players = self._lobby, {each.player.id: each.player for each in state.entrants}
        options = Options(state.variant, len(drawn.players), state.target, state.timer, hints=False)
        header = Header(
            lobby.new_code(False), options, (), lobby.new_secret(), tournament=state.code
        )
        table = self.tables[drawn.table] = lobby.open(TableState(drawn.table, header))
        seated = reduce(seating.join, map(players.__getitem__, drawn.players), table.state)
        table.submit(lambda _: seated, ignore)

    def _enforce_removals(self, table: Table, state: TournamentState, drawn: DrawnTable) -> None:
        for player in state.removed:
            if player.id not in (*drawn.spared, *table.state.header.barred):
                table.submit(partial(_send_away, player=player), ignore)

    def _enforce_deadlines(self, table: Table, *, has_quorum: bool, awaited: bool) -> None:
        """Hand a deserted table to bots, and call the clock at one that others are waiting for."""
        now, number = self._services.clock.now(), table.state.id
        if table.presence.attended or not has_quorum or number not in self._attended:
            self._attended[number] = now
        deserted = now - self._attended[number] >= self._services.settings.grace
        if deserted and has_quorum and not table.presence.attended and table.state.header.members():
            table.submit(seating.abandon, ignore)
        if has_quorum and awaited and table.presence.attended:
            if table.state.header.adjourned:
                table.submit(actions.resume, ignore)
            if table.clock_calls.callable_in() == 0:
                table.submit(table.clock_calls.call, ignore)
