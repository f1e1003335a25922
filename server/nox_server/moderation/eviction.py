"""Takes banned and released players out of their tournaments and seats."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from nox_protocol.wire.errors import Code, RefusedError
from nox_server.lobby.lobby import Lobby
from nox_server.state.player import Player
from nox_server.state.table import TableState
from nox_server.state.tournament import TournamentState
from nox_server.tables import seating
from nox_server.tables.actions import Settled
from nox_server.tournaments import actions
from nox_server.tournaments.registry import Tournaments


def evict(
    players: Sequence[Player], lobby: Lobby, tournaments: Tournaments, settled: Settled
) -> None:
    """Withdraw and unseat `players`, also where a queued action may be about to admit them."""
    by_id = {player.id: player for player in players}

    def withdrawn(state: TournamentState) -> TournamentState:
        return reduce(actions.withdraw, players, state)

    def tied_to(state: TableState) -> list[int]:
        return sorted(n for n in state.header.members() | state.header.awaited() if n in by_id)

    def unseated(state: TableState) -> TableState:
        for number in tied_to(state):
            state = seating.uninvite(seating.leave(state, by_id[number]), number)
        return state

    def unseat(earlier: RefusedError | None) -> None:
        tables = [each for each in lobby.tables.values() if each.busy or tied_to(each.state)]
        _all([partial(each.submit, unseated) for each in tables], lambda r: settled(earlier or r))

    # Tournaments first, or one could seat them again.
    for player in players:
        tournaments.withdraw(player)
    busy = [each.stored for each in tournaments.directors.values() if each.stored.busy]
    _all([partial(each.submit, withdrawn) for each in busy], unseat)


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
