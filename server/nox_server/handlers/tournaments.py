"""Opening, entering and organising a tournament."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from nox_protocol.wire import requests, why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_protocol.wire.tournaments import Tournament
from nox_protocol.wire.why_not import require
from nox_server.handlers.caller import Caller, handles
from nox_server.state.tournament import TournamentState
from nox_server.tournaments import actions
from nox_server.tournaments.director import Director, stored_summary

Condition = Callable[[Tournament, str], why_not.Refusal]


@handles
def open_tournament(caller: Caller, request: requests.OpenTournament) -> None:
    director = caller.tournaments.open(caller.player, request)
    caller.tournaments.enter(caller.player, director, caller.reply.when_settled())


@handles
def enter(caller: Caller, request: requests.Enter) -> None:
    director = caller.tournaments.find(request.tournament)
    caller.tournaments.enter(caller.player, director, caller.reply.when_settled())


@handles
def withdraw(caller: Caller, request: requests.Withdraw) -> None:
    stored = caller.tournaments.find(request.tournament).stored
    caller.tournaments.follow(caller.session, None)
    stored.submit(partial(actions.withdraw, player=caller.player), caller.reply.when_settled())


@handles
def configure_tournament(caller: Caller, request: requests.ConfigureTournament) -> None:
    director = caller.tournaments.find(request.tournament)

    def answer(_: None) -> None:
        caller.reply.send(director.event())

    change = partial(actions.configure, request=request)
    director.stored.submit(
        _checked(caller, director, change, why_not.configure_tournament), caller.reply.later(answer)
    )


@handles
def begin(caller: Caller, request: requests.Begin) -> None:
    director = caller.tournaments.find(request.tournament)

    def go_on(state: TournamentState) -> TournamentState:
        if request.without_offline and not state.unfinished_tables:
            state = actions.without_offline(state, caller.lobby.online)
        return director.begin(state)

    _organise(caller, director, go_on, why_not.begin)


@handles
def pause_tournament(caller: Caller, request: requests.PauseTournament) -> None:
    director, pause = caller.tournaments.find(request.tournament), request.paused
    _organise(caller, director, lambda old: replace(old, paused=pause), why_not.pause_tournament)


@handles
def end_tournament(caller: Caller, request: requests.EndTournament) -> None:
    director = caller.tournaments.find(request.tournament)
    if request.after_game:
        _organise(caller, director, actions.end_after_game, why_not.end_after_game)
    else:
        _organise(caller, director, partial(director.end, by="organiser"))


@handles
def hand_over(caller: Caller, request: requests.HandOver) -> None:
    director = caller.tournaments.find(request.tournament)
    _organise(caller, director, partial(actions.hand_over, name=request.name), why_not.hand_over)


@handles
def remove_entrant(caller: Caller, request: requests.RemoveEntrant) -> None:
    director, key = caller.tournaments.find(request.tournament), name_key(request.name)

    def remove(state: TournamentState) -> TournamentState:
        found = next((e for e in director.people(state) if name_key(e.name) == key), None)
        if found is None or found.id == caller.player.id:
            raise RefusedError(Reason.NO_SUCH_ENTRANT)
        if (real := state.in_charge()) and found.id == real.id:
            raise RefusedError(Reason.ONLY_A_DEPUTY, name=real.name)
        return actions.remove(state, found, caller.player)

    _organise(caller, director, remove)


@handles
def readmit_entrant(caller: Caller, request: requests.ReadmitEntrant) -> None:
    director = caller.tournaments.find(request.tournament)
    _organise(caller, director, partial(actions.readmit, name=request.name))


@handles
def follow_tournament(caller: Caller, request: requests.FollowTournament) -> None:
    code = request.tournament.strip().upper()
    if director := caller.tournaments.directors.get(code):
        caller.tournaments.require_welcome(caller.player, director.state)
        caller.tournaments.show(caller.session, director)
        return
    caller.services.archive.read(
        partial(stored_summary, code), caller.reply.later(caller.session.send)
    )


def _organise(
    caller: Caller,
    director: Director,
    action: actions.Action,
    condition: Condition = why_not.organise,
) -> None:
    checked = _checked(caller, director, action, condition)
    director.stored.submit(checked, caller.reply.when_settled())


def _checked(
    caller: Caller, director: Director, action: actions.Action, condition: Condition
) -> actions.Action:
    """It is checked when its turn comes, because the one before may have changed the organiser."""

    def checked(state: TournamentState) -> TournamentState:
        require(condition(director.event(state), caller.player.name))
        return action(state)

    return checked
