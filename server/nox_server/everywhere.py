"""Carries a change of name, a ban or a release to every live tournament and table."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from nox_protocol.wire.errors import Code, RefusedError
from nox_server.lobby.lobby import Lobby
from nox_server.state.player import Player
from nox_server.state.table import TableState
from nox_server.state.tournament import TournamentState
from nox_server.tables import seating
from nox_server.tables.actions import Action, Settled
from nox_server.tables.table import Table
from nox_server.tournaments import actions
from nox_server.tournaments.registry import Tournaments


def evict(
    players: Sequence[Player], lobby: Lobby, tournaments: Tournaments, settled: Settled
) -> None:
    """Withdraw and unseat `players`."""
    by_id = {player.id: player for player in players}

    def withdrawn(state: TournamentState) -> TournamentState:
        return reduce(actions.withdraw, players, state)

    def tied_to(state: TableState) -> list[int]:
        return sorted(n for n in state.header.members() | state.header.awaited() if n in by_id)

    def unseated(state: TableState) -> TableState:
        for number in tied_to(state):
            state = seating.uninvite(seating.leave(state, by_id[number]), number)
        return state

    _change(lobby, tournaments, withdrawn, unseated, settled)


def rename(
    players: Sequence[Player], lobby: Lobby, tournaments: Tournaments, settled: Settled
) -> None:
    """Show `players` under their new names. What is read from the disk has them already."""
    names = {player.id: player.name for player in players}
    for player in players:
        if (session := lobby.online.get(player.id)) and session.player:
            player = session.player = session.player.as_in(names)
            table = lobby.table_of(player)
            if table and player.id not in table.state.header.members():
                # A spectator's name is in the views, but not in the state.
                table.attach(player, session)

    def at_table(state: TableState) -> TableState:
        if (renamed := state.with_names(names)) is state:
            return state
        return reduce(lambda old, name: seating.with_name_freed(name, old), names.values(), renamed)

    def in_tournament(state: TournamentState) -> TournamentState:
        return state.with_names(names)

    _change(lobby, tournaments, in_tournament, at_table, settled)


def _change(
    lobby: Lobby,
    tournaments: Tournaments,
    in_tournament: actions.Action,
    at_table: Action,
    settled: Settled,
) -> None:
    """Submit each action where it changes anything, or where a queued one may be about to."""

    def with_rematch(table: Table, done: Settled) -> None:
        def then(refusal: RefusedError | None) -> None:
            # It may have been opened meanwhile, from the table as it was.
            if refusal is None and (rematch := lobby.rematch_of(table)):
                rematch.submit(at_table, done)
            else:
                done(refusal)

        table.submit(at_table, then)

    def then_tables(earlier: RefusedError | None) -> None:
        tables = [t for t in lobby.tables.values() if t.busy or at_table(t.state) is not t.state]
        _all([partial(with_rematch, each) for each in tables], lambda r: settled(earlier or r))

    # Tournaments first, or one could seat people again as they were.
    stored = [each.stored for each in tournaments.directors.values()]
    concerned = [s for s in stored if s.busy or in_tournament(s.state) is not s.state]
    _all([partial(each.submit, in_tournament) for each in concerned], then_tables)


def _all(steps: Sequence[Callable[[Settled], None]], settled: Settled) -> None:
    """Start every step, and report once, with the first failure that was not a table closing."""
    outcomes: list[RefusedError | None] = []

    def ended(refusal: RefusedError | None) -> None:
        outcomes.append(None if refusal and refusal.code is Code.NO_TABLE else refusal)
        if len(outcomes) > len(steps):
            settled(next(filter(None, outcomes), None))

    for step in steps:
        step(ended)
    ended(None)
