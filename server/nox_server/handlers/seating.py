"""Finding a table, and coming and going."""

from functools import partial

from nox_protocol.wire import requests
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Left
from nox_server.handlers.caller import Caller, handles
from nox_server.state.table import Header, Options, TableState
from nox_server.storage.store import ignore
from nox_server.tables import actions, seating


@handles
def list_tables(caller: Caller, request: requests.ListTables) -> None:
    caller.reply.send(caller.lobby.listings.page(request.after, caller.player))
    if request.follow:
        caller.lobby.listings.follow(caller.session)


@handles
def create(caller: Caller, request: requests.Create) -> None:
    options = actions.with_wishes(Options(request.variant, request.seats), request)
    header = Header(caller.lobby.new_code(options.private), options, (), caller.lobby.new_secret())
    caller.lobby.join(caller.player, caller.lobby.create(caller.player, header), caller.reply)


@handles
def join(caller: Caller, request: requests.Join) -> None:
    caller.lobby.join(caller.player, caller.lobby.find(request.table), caller.reply)


@handles
def watch(caller: Caller, request: requests.Watch) -> None:
    caller.lobby.watch(caller.player, caller.lobby.find(request.table))


@handles
def leave(caller: Caller, request: requests.Leave) -> None:
    if caller.lobby.stop_watching(caller.player) or caller.lobby.table_of(caller.player) is None:
        caller.reply.send(Left())
    else:
        caller.act(partial(seating.leave, player=caller.player))


@handles
def add_bot(caller: Caller, request: requests.AddBot) -> None:
    caller.act_as_host(partial(seating.add_bot, level=request.level, online=caller.lobby.online))


@handles
def remove(caller: Caller, request: requests.Remove) -> None:
    caller.act_as_host(partial(seating.remove, host=caller.player, name=request.name))


@handles
def ask_for_seat(caller: Caller, request: requests.AskForSeat) -> None:
    caller.act(partial(seating.ask_for_seat, player=caller.player, seat=request.seat))


@handles
def answer_applicant(caller: Caller, request: requests.AnswerApplicant) -> None:
    receivers, lobby = caller.table.presence.receivers, caller.lobby

    def answer(state: TableState) -> TableState:
        applicant = state.header.applicant
        here = applicant is not None and applicant.id in receivers and lobby.is_free(applicant)
        return seating.answer_applicant(state, request.name, agree=request.agree, here=here)

    caller.act_as_host(answer)


@handles
def rematch(caller: Caller, request: requests.Rematch) -> None:
    lobby, player, finished = caller.lobby, caller.player, caller.table
    actions.require_phase(finished.state, "over")
    if finished.state.header.seat_of(player.id) is None:
        raise RefusedError(Code.NOT_ALLOWED, "A rematch is for those who played.")
    go_again = partial(actions.amend_own_seat, player=player, again=True)
    seated = partial(finished.submit, go_again, ignore)
    if (table := lobby.rematch_of(finished)) is not None:
        lobby.join(player, table, caller.reply, seated)
    else:
        code = lobby.new_code(finished.state.header.options.private)
        header = seating.rematch_header(finished.state, code, lobby.new_secret())
        lobby.join(player, lobby.create(player, header), caller.reply, seated)
