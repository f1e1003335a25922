"""What can happen to a tournament. Each returns the next state or raises RefusedError."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from nox_protocol.game.move import MIN_SEATS
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import ConfigureTournament, OpenTournament
from nox_protocol.wire.text import harmless, is_visible, name_key
from nox_protocol.wire.tournaments import table_sizes
from nox_protocol.wire.why_not import require
from nox_server.state.player import Player
from nox_server.state.tournament import DrawnTable, EndedBy, Entrant, Status, TournamentState, Why
from nox_server.tournaments import draw

Action = Callable[[TournamentState], TournamentState]


class Result(NamedTuple):
    totals: tuple[int, ...]
    unearned: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    """The players for whom a bot finished the game, although they had not left it."""


def configure(
    state: TournamentState, request: OpenTournament | ConfigureTournament
) -> TournamentState:
    if request.variant not in (None, state.variant):
        state = replace(state, target=None)
    if request.name is not None:
        name = " ".join(harmless(request.name).split())
        require(why_not.tournament_name(name))
        state = replace(state, name=name if is_visible(name) else "")
    asked = {
        name: getattr(request, name) for name in ("variant", "games", "target", "seats", "timer")
    }
    return replace(state, **{name: value for name, value in asked.items() if value is not None})


def enter(state: TournamentState, player: Player) -> TournamentState:
    require(why_not.tournament_live(state.phase))
    if any(each.player.id == player.id for each in state.entrants):
        return _with_status(state, {player.id}, "in")
    require(why_not.new_entrant(state.phase, len(state.entrants), last_game=state.last_game))
    return replace(state, entrants=(*state.entrants, Entrant(player)))


def withdraw(state: TournamentState, player: Player, why: Why = "withdrew") -> TournamentState:
    """Take a player out. Points already won stay in the standings."""
    if why != "removed" and all(each.id != player.id for each in state.players("in", "out")):
        return state
    if any(player.id in drawn.players for game in state.draws for drawn in game):
        state = _with_status(state, {player.id}, "gone", why)
    else:
        others = tuple(each for each in state.entrants if each.player.id != player.id)
        state = replace(state, entrants=others)
    # Or the job would go back to them if they entered again.
    return replace(state, organiser=heir.id if (heir := state.in_charge()) else None)


def hand_over(state: TournamentState, name: str) -> TournamentState:
    for each in state.players("in", "out"):
        if name_key(each.name) == name_key(name):
            return replace(state, organiser=each.id)
    raise RefusedError(Reason.NO_SUCH_ENTRANT)


def remove(state: TournamentState, player: Player, by: Player) -> TournamentState:
    for drawn in state.unfinished_tables:
        # Or an organiser could swap whoever is beating them for a bot.
        if {player.id, by.id} <= {*drawn.players}:
            state = _with_table(state, replace(drawn, spared=(*drawn.spared, player.id)))
    others = (each for each in state.removed if each.id != player.id)
    return replace(withdraw(state, player, "removed"), removed=(*others, player))


def readmit(state: TournamentState, name: str) -> TournamentState:
    """They may enter again, and have their points still."""
    back = {each.id for each in state.removed if name_key(each.name) == name_key(name)}
    if not back:
        raise RefusedError(Reason.NO_SUCH_REMOVAL)
    removed = tuple(each for each in state.removed if each.id not in back)
    return replace(_with_status(state, back, "gone", "withdrew"), removed=removed)


def next_game(
    state: TournamentState,
    busy: Container[int],
    online: Container[int],
    new_table: Callable[[], int],
    random: Random,
) -> TournamentState:
    """Draw the next game's tables. Whoever is `busy` with another game misses this one."""
    require(why_not.tournament_live(state.phase))
    if state.unfinished_tables:
        raise RefusedError(Reason.TOURNAMENT_GAME_RUNNING)
    # Their other game may never end.
    stuck = {each.id for each in state.players("in") if each.id in busy and each.id not in online}
    state = replace(_with_status(state, stuck, "out", "away"), paused=False)
    if state.draws and len(state.players("in")) < MIN_SEATS:
        return end(state, "too_few")
    free = {player.id for player in state.players("in") if player.id not in busy}
    if len(free) < MIN_SEATS:
        raise RefusedError(Reason.TOO_FEW_ENTRANTS)
    ranked = [player for player in state.standings() if player in free]
    earlier, byes = [drawn.players for game in state.draws for drawn in game], []
    if table_sizes(len(ranked), state.seats)[-1] == 1:
        had = Counter(players[0] for players in earlier if len(players) == 1)
        spare = min(reversed(ranked), key=lambda each: (each not in online, had[each]))
        ranked.remove(spare)
        byes.append(DrawnTable(0, (spare,), (0,), () if spare in online else (spare,)))
    if state.draws and len(state.draws) == state.games - 1:
        tables = draw.in_order(ranked, state.seats)
    else:
        tables = draw.avoiding_repeats(ranked, state.seats, earlier, random)
    game_tables = (*(DrawnTable(new_table(), tuple(players)) for players in tables), *byes)
    return replace(state, draws=(*state.draws, game_tables))


def without_offline(state: TournamentState, online: Container[int]) -> TournamentState:
    offline = {each.id for each in state.players("in") if each.id not in online}
    return _with_status(state, offline, "out", "away")


def note_leavers(
    state: TournamentState, leavers: Mapping[int, tuple[int, ...]], online: Container[int]
) -> TournamentState:
    """Whoever leaves their game is out, until they rejoin it or enter. `leavers` is by table id."""
    for drawn in state.unfinished_tables if not state.ended else ():
        if (left := leavers.get(drawn.table, drawn.left)) == drawn.left:
            continue
        gone = {each.id for each in state.players("in")} & {*left} - {*drawn.left}
        back = {each.id for each in state.players("out")} & {*drawn.left} - {*left}
        state = _with_status(_with_table(state, replace(drawn, left=left)), back, "in")
        for player in gone:
            state = _with_status(state, {player}, "out", "left" if player in online else "away")
    return state


def take_results(state: TournamentState, results: Mapping[int, Result]) -> TournamentState:
    """Record the `results`, which are by table id."""
    for drawn in state.unfinished_tables if not state.ended else ():
        if got := results.get(drawn.table):
            state = _with_table(state, replace(drawn, totals=got.totals, unearned=got.unearned))
            if got.absent:
                absent = {each.id for each in state.players("in")} & {*got.absent}
                state = _with_status(state, absent, "out", "away")
    return state


def end(
    state: TournamentState, by: EndedBy, so_far: Mapping[int, Result] | None = None
) -> TournamentState:
    """End it early. Once anybody has scored in this game, every table counts as it stands."""
    require(why_not.tournament_live(state.phase))
    game, results = state.draws[-1] if state.draws else (), so_far or {}
    totals = [*(each.totals or () for each in game), *(each.totals for each in results.values())]
    if any(map(any, totals)):
        undealt = {each.table: Result((0,) * len(each.players)) for each in game}
        state = take_results(state, {**undealt, **results})
    return replace(state, ended=True, ended_by=by)


def end_after_game(state: TournamentState) -> TournamentState:
    if state.last_game:
        return state
    return replace(state, games=len(state.draws), ended_by="organiser")


def _with_table(state: TournamentState, changed: DrawnTable) -> TournamentState:
    game_tables = tuple(changed if d.table == changed.table else d for d in state.draws[-1])
    return replace(state, draws=(*state.draws[:-1], game_tables))


def _with_status(
    state: TournamentState, players: Container[int], status: Status, why: Why | None = None
) -> TournamentState:
    entrants = tuple(
        Entrant(each.player, status, why) if each.player.id in players else each
        for each in state.entrants
    )
    return replace(state, entrants=entrants)
