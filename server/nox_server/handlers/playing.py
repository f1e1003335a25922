"""Setting up a game and playing it."""

from functools import partial

from nox_protocol.game.move import PACKED_BYTES, Move, unpack_moves
from nox_protocol.wire import requests
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Hint, Moves
from nox_protocol.wire.limits import MOVES_PER_PAGE
from nox_server.handlers.caller import Caller, handles
from nox_server.tables import actions


@handles
def configure(caller: Caller, request: requests.Configure) -> None:
    code = caller.lobby.new_code(private=True)
    caller.act_as_host(partial(actions.configure, wish=request, private_code=code))


@handles
def contribute(caller: Caller, request: requests.Contribute) -> None:
    caller.act(partial(actions.contribute, player=caller.player, request=request))


@handles
def start(caller: Caller, request: requests.Start) -> None:
    caller.act_as_host(actions.start)


@handles
def pause(caller: Caller, request: requests.Pause) -> None:
    header = caller.table.state.header
    if header.adjourned and not request.paused and caller.player.id in header.members():
        caller.act(actions.resume)
    else:
        caller.act_as_host(partial(actions.pause, paused=request.paused))


@handles
def call_clock(caller: Caller, request: requests.CallClock) -> None:
    caller.act(partial(caller.table.clock_calls.call, caller=caller.player.id))


@handles
def play(caller: Caller, request: requests.Play) -> None:
    move, overtime = (
        Move(request.card, request.seat, request.onto),
        caller.table.autoplay.overtime(),
    )
    caller.act(lambda state: actions.play_as(state, caller.player, request.turn, move, overtime))


@handles
def hint(caller: Caller, request: requests.AskForHint) -> None:
    state = caller.table.state
    game = actions.require_turn(state, caller.player, request.turn)
    if not state.header.hints:
        raise RefusedError(Code.NOT_ALLOWED, "Hints are off at this table.")
    bots, position = caller.services.bots, game.seen_from(game.round.active)

    def answer(advice: Hint | None) -> None:
        caller.reply.send(advice or Hint(game.turn, bots.fallback(position)))

    bots.advise(position, game.turn, caller.reply.later(answer))


@handles
def moves(caller: Caller, request: requests.AskForMoves) -> None:
    start = PACKED_BYTES * (request.skip or 0)
    page = unpack_moves(caller.table.state.moves[start : start + PACKED_BYTES * MOVES_PER_PAGE])
    caller.reply.send(Moves(tuple((move.card, move.seat, move.onto) for move in page)))
