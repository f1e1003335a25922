"""Opening, entering and organising a tournament."""

import sqlite3
from functools import partial

from nox_protocol.wire import requests, why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.tournaments import Tournament
from nox_protocol.wire.why_not import require
from nox_server.handlers.caller import Caller, handles
from nox_server.storage import tournaments
from nox_server.tournaments import actions
from nox_server.tournaments.director import summary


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
def begin(caller: Caller, request: requests.Begin) -> None:
    director = caller.tournaments.find(request.tournament)
    require(why_not.begin(director.event(), caller.player.name))
    director.stored.submit(director.next_game, caller.reply.when_settled())


@handles
def end_tournament(caller: Caller, request: requests.EndTournament) -> None:
    director = caller.tournaments.find(request.tournament)
    require(why_not.end_tournament(director.event(), caller.player.name))
    director.stored.submit(actions.end, caller.reply.when_settled())


@handles
def follow_tournament(caller: Caller, request: requests.FollowTournament) -> None:
    code = request.tournament.strip().upper()
    if director := caller.tournaments.directors.get(code):
        caller.tournaments.follow(caller.session, director)
        caller.session.send(director.event())
        return

    def look_up(database: sqlite3.Connection) -> Tournament:
        for state, _ in tournaments.with_code(code, database):
            return summary(state)
        raise RefusedError(Reason.NO_SUCH_TOURNAMENT)

    caller.services.archive.read(look_up, caller.reply.later(caller.session.send))
