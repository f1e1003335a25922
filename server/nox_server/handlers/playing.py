"""Setting up a game and playing it."""

from functools import partial

from nox_protocol.game.move import PACKED_BYTES, Move, stand_in_moves, unpack_moves
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.events import Hint, Moves
from nox_protocol.wire.limits import MOVES_PER_PAGE
from nox_protocol.wire.why_not import require
from nox_server.handlers.caller import Caller, handles
from nox_server.tables import actions


@handles
def configure(caller: Caller, request: requests.Configure) -> None:
    code = caller.lobby.new_code(private=True)
    condition = why_not.configure if request.speed is None else why_not.set_speed
    caller.act(partial(actions.configure, request=request, private_code=code), condition)


@handles
def contribute(caller: Caller, request: requests.Contribute) -> None:
    caller.act(partial(actions.contribute, player=caller.player, request=request))


@handles
def start(caller: Caller, request: requests.Start) -> None:
    caller.act(actions.start, why_not.start)


@handles
def pause(caller: Caller, request: requests.Pause) -> None:
    condition = why_not.pause if request.paused else why_not.resume
    caller.act(partial(actions.pause, paused=request.paused), condition)


@handles
def call_clock(caller: Caller, request: requests.CallClock) -> None:
    caller.act(caller.table.clock_calls.call, partial(why_not.call_clock, waited=0))


@handles
def play(caller: Caller, request: requests.Play) -> None:
    move, overtime = (
        Move(request.card, request.seat, request.onto),
        caller.table.autoplay.overtime(),
    )
    caller.act(lambda state: actions.play_as(state, caller.player, request.turn, move, overtime))


@handles
def hint(caller: Caller, request: requests.AskForHint) -> None:
    view = caller.table.view_for(caller.player)
    actions.require_turn(caller.table.state, request.turn)
    require(why_not.hint(view))
    bots, position = caller.services.bots, view.position()

    def answer(advice: Hint | None) -> None:
        caller.reply.send(advice or Hint(view.turn, bots.fallback(position)))

    bots.advise(position, view.turn, caller.reply.later(answer))


@handles
def moves(caller: Caller, request: requests.AskForMoves) -> None:
    skip = request.skip or 0
    page = caller.table.state.moves[PACKED_BYTES * skip : PACKED_BYTES * (skip + MOVES_PER_PAGE)]
    made = tuple((move.card, move.seat, move.onto) for move in unpack_moves(page))
    caller.reply.send(Moves(made, stand_in_moves(page, first=skip + 1)))
