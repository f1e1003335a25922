"""Games of one person against bots."""

from functools import partial

from nox_protocol.wire import requests, why_not
from nox_server.handlers.caller import Caller, handles
from nox_server.state.table import Header, Options, TableState
from nox_server.tables import actions, practice


@handles
def practise(caller: Caller, request: requests.Practise) -> None:
    _begin(caller, partial(practice.dealt, player=caller.player, request=request))


@handles
def play_on(caller: Caller, request: requests.PlayOn) -> None:
    _begin(caller, partial(practice.played_on, player=caller.player, request=request))


@handles
def take_back(caller: Caller, request: requests.TakeBack) -> None:
    caller.act(
        partial(practice.taken_back, player=caller.player, number=caller.lobby.new_id()),
        why_not.take_back,
    )


@handles
def abandon(caller: Caller, request: requests.Abandon) -> None:
    caller.act(partial(practice.abandoned, secret=caller.lobby.new_secret()), why_not.abandon)


def _begin(caller: Caller, first_state: actions.Action) -> None:
    lobby, player = caller.lobby, caller.player
    options = Options("standard", 2, private=True)
    header = Header(lobby.new_code(private=True), options, (), lobby.new_secret())
    if lobby.is_playing(player) and caller.table.state.header.practice:
        new = first_state(TableState(lobby.new_id(), header))
        caller.act(partial(practice.replaced, new=new), why_not.abandon)
    else:
        lobby.join(player, lobby.create(player, header), caller.reply, action=first_state)
