"""Finding a table, and coming and going."""

from functools import partial

from nox_protocol.wire import requests, why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Left, View
from nox_protocol.wire.limits import PEOPLE_PER_PAGE
from nox_protocol.wire.people import People, Person
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.why_not import require
from nox_server.handlers.caller import Caller, handles
from nox_server.state.player import Player
from nox_server.state.table import Header, Options, TableState
from nox_server.storage.store import ignore
from nox_server.tables import actions, hosting, latecomers, seating


@handles
def list_tables(caller: Caller, request: requests.ListTables) -> None:
    caller.reply.send(caller.lobby.listings.page(request.after, caller.player))
    caller.lobby.has_moved_on(caller.player.id)
    if request.follow:
        caller.lobby.listings.follow(caller.player, caller.session, crowd=bool(request.crowd))
    if request.follow and request.crowd:
        caller.session.send(caller.crowd.current())


@handles
def who(caller: Caller, request: requests.AskWho) -> None:
    start = request.after or 0
    if not request.watchers:
        caller.reply.send(caller.crowd.page(start))
        return
    table, end = caller.table, start + PEOPLE_PER_PAGE
    names = table.presence.names_apart_from(table.state.header.members(), end + 1)
    people = tuple(Person(name, table.code, True) for name in names[start:end])
    caller.reply.send(People(people, end if len(names) > end else None))


@handles
def invitation(caller: Caller, request: requests.AskForInvitation) -> None:
    caller.reply.send(caller.services.invitation())


@handles
def create(caller: Caller, request: requests.Create) -> None:
    options = actions.with_requested_options(Options(request.variant, request.seats), request)
    header = Header(caller.lobby.new_code(options.private), options, (), caller.lobby.new_secret())
    caller.lobby.join(caller.player, caller.lobby.create(caller.player, header), caller.reply)


@handles
def join(caller: Caller, request: requests.Join) -> None:
    table = caller.lobby.find(request.table)
    sit_down = partial(seating.join_by_code, player=caller.player, code=table.code)
    caller.lobby.join(caller.player, table, caller.reply, action=sit_down)


@handles
def watch(caller: Caller, request: requests.Watch) -> None:
    caller.lobby.watch(caller.player, caller.lobby.find(request.table))


@handles
def leave(caller: Caller, request: requests.Leave) -> None:
    table = caller.lobby.table_of(caller.player)
    if table is not None and request.table not in (None, table.code):
        raise RefusedError(Reason.MOVED_ON, table=table.code)
    if table is None or caller.lobby.stop_watching(caller.player):
        caller.session.send(Left())
        if table is not None and table.state.header.applications:
            table.submit(partial(latecomers.withdraw, player=caller.player), ignore)
    else:
        caller.act(partial(seating.leave, player=caller.player))


@handles
def add_bot(caller: Caller, request: requests.AddBot) -> None:
    kind = request.strength or request.level
    assert kind is not None
    caller.act(partial(seating.add_bot, kind=kind, online=caller.lobby.online), why_not.add_bot)


@handles
def remove(caller: Caller, request: requests.Remove) -> None:
    table, presence = caller.table, caller.table.presence

    def stays(view: View) -> why_not.Refusal:
        return why_not.remove_named(
            view, hosting.name_now(request.name, table.state.header, presence)
        )

    send_away = partial(hosting.remove, host=caller.player, name=request.name, presence=presence)
    caller.act(send_away, why_not.host, stays)


@handles
def readmit(caller: Caller, request: requests.Readmit) -> None:
    caller.act(partial(hosting.readmit, name=request.name), why_not.readmit)


@handles
def ask_for_seat(caller: Caller, request: requests.AskForSeat) -> None:
    presence = caller.table.presence
    ask = partial(latecomers.ask, player=caller.player, seat=request.seat, presence=presence)
    caller.act(ask, why_not.ask_for_seat, partial(why_not.take_over, seat=request.seat))


@handles
def answer_applicant(caller: Caller, request: requests.AnswerApplicant) -> None:
    table = caller.table

    def can_come(player: Player) -> bool:
        return player.id in table.presence.receivers and caller.lobby.is_free(player)

    def answer(state: TableState) -> TableState:
        view = table.view_for(caller.player)
        return latecomers.answer(state, request.name, view, can_come, agree=request.agree)

    caller.act(answer, why_not.answer_applicant)


@handles
def rematch(caller: Caller, request: requests.Rematch) -> None:
    lobby, player, finished = caller.lobby, caller.player, caller.table
    require(why_not.rematch(finished.view_for(player)))
    table = lobby.rematch_of(finished)
    if table is not None and finished.state.header.seat_of(player.id) is None:
        lobby.watch(player, table)
        return
    private = finished.state.header.options.private
    if table is None:
        header = seating.rematch_header(finished.state, lobby.new_code(private), lobby.new_secret())
        table = lobby.create(player, header)

    def seated() -> None:
        # A public table does not say who has gone on to a private one.
        if private or not table.state.header.options.private:
            finished.submit(partial(actions.amend_own_seat, player=player, again=True), ignore)

    sit_down = partial(seating.join_rematch, player=player)
    lobby.join(player, table, caller.reply, seated, action=sit_down)
