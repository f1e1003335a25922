"""What can happen to a tournament. Each returns the next state or raises RefusedError."""

from collections.abc import Callable, Container, Mapping
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from nox_protocol.game.move import MIN_SEATS
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.why_not import require
from nox_server.state.player import Player
from nox_server.state.tournament import DrawnTable, Entrant, TournamentState
from nox_server.tournaments import draw

Action = Callable[[TournamentState], TournamentState]


class Result(NamedTuple):
    totals: tuple[int, ...]
    unearned: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    """The players for whom a bot finished the game."""


def enter(state: TournamentState, player: Player) -> TournamentState:
    require(why_not.tournament_live(state.phase))
    if any(each.player.id == player.id for each in state.entrants):
        return _with_status(state, {player.id}, "in")
    require(why_not.new_entrant(state.phase, len(state.entrants), last_game=state.last_game))
    return replace(state, entrants=(*state.entrants, Entrant(player)))


def withdraw(state: TournamentState, player: Player) -> TournamentState:
    """Take a player out. Points already won stay in the standings."""
    if all(each.id != player.id for each in state.players("in", "out")):
        return state
    if any(player.id in drawn.players for game in state.draws for drawn in game):
        return _with_status(state, {player.id}, "gone")
    return replace(state, entrants=tuple(e for e in state.entrants if e.player.id != player.id))


def next_game(
    state: TournamentState,
    is_free: Callable[[Player], bool],
    new_table: Callable[[], int],
    random: Random,
) -> TournamentState:
    """Draw the next game's tables. Whoever is in the middle of another game sits it out."""
    require(why_not.tournament_live(state.phase))
    if state.unfinished_tables:
        raise RefusedError(Reason.TOURNAMENT_GAME_RUNNING)
    if state.draws and len(state.players("in")) < MIN_SEATS:
        return end(state)
    free = {player.id for player in state.players("in") if is_free(player)}
    if len(free) < MIN_SEATS:
        raise RefusedError(Reason.TOO_FEW_ENTRANTS)
    ranked = [player for player in state.standings() if player in free]
    if state.draws and len(state.draws) == state.games - 1:
        tables = draw.in_order(ranked)
    else:
        earlier = (drawn.players for game in state.draws for drawn in game)
        tables = draw.avoiding_repeats(ranked, earlier, random)
    game_tables = tuple(DrawnTable(new_table(), tuple(players)) for players in tables)
    return replace(state, draws=(*state.draws, game_tables))


def take_results(state: TournamentState, results: Mapping[int, Result]) -> TournamentState:
    """Record the `results`, which are by table id."""
    taken = {
        drawn.table: results[drawn.table]
        for drawn in state.unfinished_tables
        if drawn.table in results
    }
    if state.ended or not taken:
        return state
    game_tables = tuple(
        replace(drawn, totals=got.totals, unearned=got.unearned)
        if (got := taken.get(drawn.table))
        else drawn
        for drawn in state.draws[-1]
    )
    absent = {player for result in taken.values() for player in result.absent}
    absent &= {player.id for player in state.players("in")}
    return _with_status(replace(state, draws=(*state.draws[:-1], game_tables)), absent, "out")


def end(state: TournamentState) -> TournamentState:
    """End the tournament early. Tables that are still playing go on as ordinary games."""
    require(why_not.tournament_live(state.phase))
    return replace(state, ended=True)


def _with_status(
    state: TournamentState, players: Container[int], status: Literal["in", "out", "gone"]
) -> TournamentState:
    entrants = (replace(e, status=status) if e.player.id in players else e for e in state.entrants)
    return replace(state, entrants=tuple(entrants))
