"""Going to a table, and leaving it."""

from collections.abc import Callable, Iterator
from functools import partial

from nox_client.commands.by_code import join_by_code, watch_by_code
from nox_client.commands.call import Call, perform
from nox_client.commands.command import AT_TABLE, EXERCISES, NO_TABLE, ON_SERVER, Key, command
from nox_client.commands.conditions import at_table, no_company, only_watches, seated_elsewhere
from nox_client.errors import ClientError
from nox_client.keyboard_layouts import as_american, as_code
from nox_client.language import _, labelled
from nox_client.session.client import Client
from nox_client.session.questions import Question
from nox_client.sheets import menus
from nox_client.sheets.forms import read_table_options
from nox_client.sheets.sheet import Action, Row, choice
from nox_client.wording import labels
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.events import View
from nox_protocol.wire.text import name_key

_SITTING = (no_company, only_watches, seated_elsewhere)
_TABLES_READ_OUT = 10


@command("tables", _("list the tables"), *NO_TABLE, unless=[no_company])
async def tables(call: Call) -> None:
    call.show(partial(menus.tables, call.client, _TABLES_READ_OUT))


@command(
    "join",
    _("sit at that table, or at the one that is waiting"),
    *NO_TABLE,
    takes=_("[CODE]"),
    unless=_SITTING,
)
async def join(call: Call) -> None:
    client = call.client
    if call.typed:
        await join_by_code(client, as_code(call.typed))
    elif client.is_entrant:
        call.say(menus.SEATED_BY_TOURNAMENT)
    else:
        await perform(client, call.asker, menus.play_now(client)[1])


@command(
    "watch",
    _("watch that table, or one that is playing"),
    *ON_SERVER,
    takes=_("[CODE]"),
    unless=[no_company, seated_elsewhere],
)
async def watch(call: Call) -> None:
    client, tournament = call.client, call.client.room.tournament
    running = list(tournament.tables if tournament else ())
    if client.view is None:
        running += [each.table for each in client.lobby.tables.values() if each.phase == "playing"]
    elif client.view.table in running:
        running.remove(client.view.table)
    if not (call.typed or running):
        raise ClientError(_("Type watch and a table's code. Type who to hear where people are."))
    await watch_by_code(client, as_code(call.typed) if call.typed else running[0])


@command(
    "open",
    _("open a new table, with any options of the set command"),
    *NO_TABLE,
    Key("o", _("open table"), "lobby"),
    takes=_("[OPTIONS]"),
    unless=_SITTING,
)
async def open_table(call: Call) -> None:
    wish = read_table_options(call.words) if call.words else requests.Configure()
    extras = (wish.target, wish.timer, wish.private, wish.hints, wish.reserve)
    await call.ask(requests.Create(wish.variant or "standard", wish.seats or MAX_SEATS, *extras))


@command("find", "", Key("j", _("code"), "lobby"), unless=_SITTING)
async def find(call: Call) -> None:
    def going(command: str) -> Callable[[str], Action]:
        return lambda typed: Action(command, as_code(as_american(typed)))

    buttons = ((_("Only watch"), going("watch")),)
    question = Question(
        _("Join by code"), _("Type the table's code."), going("join"), buttons=buttons
    )
    if (action := await call.asker.ask(question)) and action.argument:
        await perform(call.client, call.asker, action)


@command(
    "take",
    _("as a spectator, ask the host for a seat that a bot is playing"),
    Key("t", _("take a seat"), "playing"),
    takes=_("[NAME]"),
    unless=[only_watches, at_table(why_not.ask_for_seat)],
)
async def take(call: Call) -> None:
    names = {seat: call.view.seats[seat].name for seat in why_not.vacant_seats(call.view)}
    meant = [
        seat for seat, name in names.items() if name_key(name).startswith(name_key(call.typed))
    ]
    if meant and (call.typed or call.asker.prints or len(meant) == 1):
        await call.ask(
            requests.AskForSeat(min(meant, key=lambda seat: len(names[seat]) * bool(call.typed)))
        )
        if (first := call.view.applicant) and first.name != call.client.name:
            call.say(_("Your request waits its turn, behind {name}'s.", name=first.name))
    else:
        seats = [call.view.seats[seat] for seat in names]
        rows = (choice(labelled(s.name, labels.of_points(s.score)), "take", s.name) for s in seats)
        call.choose(_("Ask the host for which seat?"), rows)


def _plays_alone(client: Client, view: View) -> bool:
    return not client.has_company or (view.practice and view.private and not view.watchers)


@command(
    "rematch",
    _("play again, with the same people and options"),
    Key("r", _("rematch"), "over"),
    unless=[at_table(why_not.rematch)],
)
async def rematch(call: Call) -> None:
    alone = call.view.you is not None and _plays_alone(call.client, call.view)
    await call.ask(call.table.plan if alone else requests.Rematch())


@command("leave", _("leave this table"), *EXERCISES, Key("q", _("leave"), *AT_TABLE, rank=4))
async def leave(call: Call) -> None:
    client = call.client
    if client.detours:
        return client.close()
    view = call.view
    if call.table.has_stake and _plays_alone(client, view) and call.words != "now":
        return call.choose(_("The game is running"), _ways_to_stop(client, view))
    if call.table.has_stake:
        keep_it = choice(_("Quit, and keep my seat"), "quit")
        warning, yes = _("If you leave, a bot gets your seat"), _("Leave for good")
        if view.tournament and client.is_entrant:
            warning = _("If you leave, a bot gets your seat, and you sit out until you enter again")
            yes = _("Leave this game")
        call.confirm(warning, yes, keep_it)
    return await call.ask(requests.Leave(view.table if view.tournament else None))


def _ways_to_stop(client: Client, view: View) -> Iterator[Row]:
    yield choice(_("Keep playing"), "")
    yield choice(_("Stop for now; the game is kept"), "stop" if client.login.afterwards else "quit")
    if view.practice:
        yield choice(_("Abandon it"), "abandon")
    else:
        yield choice(_("Let a bot finish it"), "leave", "now")
