"""What can happen to a tournament. Each returns the next state or raises RefusedError."""

from collections.abc import Callable, Container, Mapping
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from nox_protocol.game.move import MIN_SEATS
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.limits import ENTRANTS
from nox_server.state.player import Player
from nox_server.state.tournament import Entrant, Heat, TournamentState
from nox_server.tournaments import draw

Action = Callable[[TournamentState], TournamentState]


class Result(NamedTuple):
    totals: tuple[int, ...]
    absent: tuple[int, ...] = ()
    """The players for whom a bot finished the game."""


def enter(state: TournamentState, player: Player) -> TournamentState:
    require_live(state)
    if len(state.draws) == state.games and player not in state.players("in", "out", "gone"):
        raise RefusedError(Code.NOT_ALLOWED, "That tournament's last game has begun.")
    if any(each.player.id == player.id for each in state.entrants):
        return _with_status(state, {player.id}, "in")
    if len(state.entrants) >= ENTRANTS:
        raise RefusedError(Code.TABLE_FULL, f"A tournament takes {ENTRANTS} people at most.")
    return replace(state, entrants=(*state.entrants, Entrant(player)))


def withdraw(state: TournamentState, player: Player) -> TournamentState:
    """Points already won stay in the standings."""
    if all(each.id != player.id for each in state.players("in", "out")):
        return state
    if any(player.id in heat.players for heats in state.draws for heat in heats):
        return _with_status(state, {player.id}, "gone")
    return replace(state, entrants=tuple(e for e in state.entrants if e.player.id != player.id))


def next_game(
    state: TournamentState,
    is_free: Callable[[Player], bool],
    new_table: Callable[[], int],
    random: Random,
) -> TournamentState:
    """Whoever is in the middle of another game sits this one out."""
    require_live(state)
    if state.open_heats:
        raise RefusedError(Code.NOT_ALLOWED, "A game of this tournament is being played.")
    if state.draws and len(state.players("in")) < MIN_SEATS:
        return end(state)
    free = {player.id for player in state.players("in") if is_free(player)}
    if len(free) < MIN_SEATS:
        raise RefusedError(Code.NOT_ALLOWED, "It takes two entrants who are not in another game.")
    ranked = [player for player in state.standings() if player in free]
    if state.draws and len(state.draws) == state.games - 1:
        tables = draw.in_order(ranked)
    else:
        earlier = (heat.players for heats in state.draws for heat in heats)
        tables = draw.among_strangers(ranked, earlier, random)
    heats = tuple(Heat(new_table(), tuple(players)) for players in tables)
    return replace(state, draws=(*state.draws, heats))


def take_results(state: TournamentState, results: Mapping[int, Result]) -> TournamentState:
    """`results` are by table."""
    taken = {heat.table: results[heat.table] for heat in state.open_heats if heat.table in results}
    if state.ended or not taken:
        return state
    heats = tuple(
        replace(heat, totals=taken[heat.table].totals) if heat.table in taken else heat
        for heat in state.draws[-1]
    )
    absent = {player for result in taken.values() for player in result.absent}
    absent &= {player.id for player in state.players("in")}
    return _with_status(replace(state, draws=(*state.draws[:-1], heats)), absent, "out")


def end(state: TournamentState) -> TournamentState:
    """Tables that are still playing go on as ordinary games."""
    require_live(state)
    return replace(state, ended=True)


def require_live(state: TournamentState) -> None:
    if state.phase == "over":
        raise RefusedError(Code.NOT_ALLOWED, "That tournament is over.")


def _with_status(
    state: TournamentState, players: Container[int], status: Literal["in", "out", "gone"]
) -> TournamentState:
    entrants = (replace(e, status=status) if e.player.id in players else e for e in state.entrants)
    return replace(state, entrants=tuple(entrants))
