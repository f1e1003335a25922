"""Opening, entering and following a tournament."""

from functools import partial

from nox_client.commands.call import Call
from nox_client.commands.command import NO_TABLE, ON_SERVER, Key, command
from nox_client.commands.conditions import NO_TOURNAMENT, in_tournament, no_company, only_watches
from nox_client.errors import ClientError, RequestRefusedError
from nox_client.keyboard_layouts import as_code
from nox_client.language import Words, _
from nox_client.session.changes import Refreshed
from nox_client.session.client import Client
from nox_client.sheets import menus
from nox_client.sheets import tournament as sheets
from nox_client.sheets.sheet import choice
from nox_client.sheets.tournament_options import USUAL, TournamentOptions
from nox_client.wording import tournaments
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Code


def _in_another(client: Client) -> RefusedError | None:
    return why_not.open_tournament(client.room.tournament, client.name)


def _open_label(client: Client) -> Words:
    return "" if menus.gathering(client) else _("tournament")


@command(
    "tournament",
    _("open a tournament: 3 games, harsh, target 100, timer 30, seats 4, name Friday cup"),
    *NO_TABLE,
    Key("t", _open_label, "lobby"),
    Key("t", _("another tournament"), "lobby", minor=True),
    takes=_("[OPTIONS]"),
    unless=[no_company, only_watches, _in_another],
)
async def open_tournament(call: Call) -> None:
    form = TournamentOptions(USUAL, call.client.lobby.crowd.count, lambda _changes: None)
    form.read(call.words_until("name"))
    if other := menus.gathering(call.client):
        warning = _(
            "{tournament} is gathering, and you can enter it", tournament=tournaments.title(other)
        )
        call.confirm(warning, _("Open another"), choice(_("Enter it"), "enter", other.tournament))
    if await call.asker.fill(_("New tournament"), form, _("Open it")):
        await call.ask(requests.OpenTournament(**form.options))


def _none_to_enter(client: Client) -> RefusedError | Words | None:
    if menus.enterable(client):
        return None
    own = client.room.tournament
    newest = (
        own if own and own.phase != "over" else next(iter(client.lobby.crowd.tournaments), None)
    )
    if newest is None:
        return _("No tournament is open. Type tournament to open one.")
    return why_not.enter(newest, own, client.name)


def _enter_label(client: Client) -> Words:
    choices = menus.enterable(client)
    shown = client.room.tournament
    offered = shown in choices if shown and shown.phase != "over" else choices
    return _("enter") if offered else ""


@command(
    "enter",
    _("enter that tournament, or the newest"),
    *ON_SERVER,
    Key("e", _enter_label, "tournament"),
    Key("e", _enter_label, "lobby"),
    takes=_("[CODE]"),
    unless=[no_company, only_watches, _in_another],
)
async def enter(call: Call) -> None:
    if not call.typed and (why := _none_to_enter(call.client)):
        raise why if isinstance(why, RefusedError) else ClientError(why)
    code = as_code(call.typed) if call.typed else menus.enterable(call.client)[0].tournament
    client, shown = call.client, call.client.room.tournament
    running = shown.tables if shown and shown.tournament == code and not client.table else ()
    listings = filter(None, map(client.lobby.tables.get, running))
    left = next((each.table for each in listings if client.name in each.players), None)
    await call.ask(requests.Enter(code))
    client.lobby.shunned.pop(code, None)
    if left is not None and left not in client.lobby.barred:
        await call.ask(requests.Join(left))
    elif (view := client.view) and view.winners and view.tournament not in (None, code):
        await call.ask(requests.Leave(view.table))


@command(
    "standings",
    _("how your tournament stands, or that one"),
    *ON_SERVER,
    takes=_("[CODE]"),
    unless=[no_company],
)
async def standings(call: Call) -> None:
    client, shown = call.client, call.client.room.tournament
    if call.typed and (shown is None or shown.tournament != as_code(call.typed)):
        await call.ask(requests.FollowTournament(as_code(call.typed)))
    elif shown is None:
        raise ClientError(NO_TOURNAMENT)
    else:
        sheet = partial(sheets.standings, reader=client.name, spoken=call.asker.prints)
        call.show(lambda: sheet(client.room.tournament or shown))


def _dismiss_label(client: Client) -> Words:
    return (
        _("standings") if client.room.tournament and client.view and client.view.tournament else ""
    )


@command("dismiss", "", Key("enter", _dismiss_label, "over", rank=-1))
async def dismiss(call: Call) -> None:
    call.table.dismissed = True
    call.client.tell(Refreshed())


@command(
    "withdraw",
    _("leave the tournament; your points stay"),
    *ON_SERVER,
    Key("q", _("leave"), "tournament", rank=4),
    unless=[in_tournament(lambda _tournament, _name: None)],
)
async def withdraw(call: Call) -> None:
    client, tournament = call.client, call.tournament
    # A key is easily pressed by mistake, and a typed word is not.
    if client.is_entrant and tournament.phase == "playing" and not call.asker.prints:
        call.confirm(
            _("You miss the games to come, and your points stay"), _("Leave the tournament")
        )
    try:
        await call.ask(requests.Withdraw(tournament.tournament))
    except RequestRefusedError as refusal:
        if refusal.code != Code.NO_TABLE:
            raise
    client.lobby.shunned[tournament.tournament] = False
    client.take_tournament(None)
    if client.view and client.view.phase == "over":
        await call.ask(requests.Leave(client.view.table))
