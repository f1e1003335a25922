"""Finished games and tournaments, and the ladder."""

import time
from functools import partial
from pathlib import Path

from nox_client.commands.call import LONGEST_NAME, Call
from nox_client.commands.command import NO_TABLE, Key, command
from nox_client.commands.conditions import NEEDS_A_SERVER, no_company, no_record
from nox_client.errors import ClientError
from nox_client.keyboard_layouts import as_code
from nox_client.language import Words, _
from nox_client.replay import exporting
from nox_client.replay.replay import Replay
from nox_client.session.changes import GameFile, Stepped
from nox_client.session.client import Client
from nox_client.session.questions import Question
from nox_client.sheets import club, past
from nox_client.sheets.sheet import Sheet, choice
from nox_client.sheets.tournament import standings
from nox_protocol.game.record import MOST_MOVES
from nox_protocol.wire import requests
from nox_protocol.wire.limits import NAMES_FOUND


def _not_logged_in(client: Client) -> Words | None:
    return None if client.name else NEEDS_A_SERVER


@command(
    "games",
    _("list finished games"),
    *NO_TABLE,
    "over",
    Key("g", _("games"), "lobby", "alone", "results"),
    takes=_("[older]"),
    unless=[_not_logged_in],
)
async def games(call: Call) -> None:
    older = call.client.lobby.older
    page = await call.ask(requests.AskForHistory(older.get("games") if call.typed else None))
    older["games"] = page.next
    _turn_to(call, partial(past.history, call.client, page))


@command(
    "past",
    _("list past tournaments, or the standings of one"),
    *NO_TABLE,
    "over",
    takes=_("[older|CODE]"),
    unless=[no_company],
)
async def past_tournaments(call: Call) -> None:
    client, older = call.client, call.client.lobby.older
    if call.words in ("", "older"):
        before = older.get("tournaments") if call.typed else None
        page = await call.ask(requests.AskForPastTournaments(before))
        older["tournaments"] = page.next
        _turn_to(call, partial(past.past_tournaments, client, page))
    else:
        answer = await call.ask(requests.AskForPastTournament(as_code(call.typed)))
        sheet = standings(answer.tournament, client.name)._replace(page="list")
        call.show(lambda: sheet)


def _turn_to(call: Call, make: "partial[Sheet]") -> None:
    """Show a list, in place of one of its kind."""
    if isinstance(shown := call.client.here, partial) and shown.func is make.func:
        call.client.close()
    call.show(make)


@command(
    "replay",
    _("step through that game, or this one"),
    *NO_TABLE,
    Key("w", _("replay"), "over"),
    takes=_("[NUMBER]"),
    unless=[no_record],
)
async def replay(call: Call) -> None:
    if call.words.isdecimal() and len(call.words) < 16:
        answer = await call.ask(requests.AskForRecord(int(call.words)))
        call.client.open("replay", Replay(answer.record, call.client.name))
    elif call.client.table is not None:
        call.client.open("replay", call.replay)
    else:
        raise ClientError(_("Type replay and a game's number. Type games to hear them."))


@command(
    "back",
    _("one move or one round back"),
    Key("left", _("move"), "replay"),
    Key("up", _("round"), "replay", argument="round", rank=1),
    Key("home", _("the first deal"), "replay", argument="all", minor=True),
    takes=_("[round]"),
)
async def step_back(call: Call) -> None:
    _step(call, -1)


@command(
    "next",
    _("one move or one round on"),
    Key("right,space,enter", _("move"), "replay"),
    Key("down", _("round"), "replay", argument="round", rank=1),
    Key("end", _("the final scores"), "replay", argument="all", minor=True),
    takes=_("[round]"),
)
async def step_on(call: Call) -> None:
    _step(call, 1)


def _step(call: Call, direction: int) -> None:
    if call.words == "round":
        call.replay.step_round(direction)
    else:
        call.replay.step(direction * (2 * MOST_MOVES if call.words == "all" else 1))
    call.client.tell(Stepped())


def _cannot_take_a_file(client: Client) -> Words | None:
    if client.guest and not (client.face.downloads or client.face.prints):
        return _("A guest cannot save files. Plain mode prints the game, to be copied.")
    return None


@command(
    "export",
    _("save the game as a file"),
    "over",
    Key("e", _("export"), "replay", rank=2),
    unless=[no_record, _cannot_take_a_file],
)
async def export(call: Call) -> None:
    record = call.replay.record
    if call.asker.downloads:
        name = f"{exporting.stem(record)}.txt"
        call.client.tell(GameFile(name, exporting.as_text(record)))
        call.say(_("Your browser is saving it as {file}.", file=name))
    elif call.client.guest:
        call.say(_("Copy these lines into a file:"))
        for line in exporting.as_text(record).splitlines():
            call.say(line)
    else:
        call.say(_("Saved as {path}", path=str(exporting.export(record, Path()).resolve())))


@command(
    "ladder",
    _("who is best: this evening, this month, this year or of all time"),
    *NO_TABLE,
    "over",
    Key("l", _("ladder"), "lobby"),
    takes=_("[evening|month|year]"),
    unless=[no_company],
)
async def ladder(call: Call) -> None:
    if (period := call.words or "all") not in club.PERIODS:
        return await player(call)
    since = club.start_of(period, call.client.profile, time.time())
    answer = await call.ask(requests.AskForLadder(since))
    sheet = partial(club.ladder, answer, period, call.client.name, spoken=call.asker.prints)
    return _turn_to(call, sheet)


@command(
    "player",
    _("somebody's page, by part of their name"),
    *NO_TABLE,
    "over",
    takes=_("NAME"),
    unless=[no_company],
)
async def player(call: Call) -> None:
    question = Question(_("Find a player"), _("Type part of their name."), str.strip)
    if not (part := call.typed or await call.asker.ask(question)):
        return
    page = await call.ask(requests.AskForPlayer(part[:LONGEST_NAME], part=True))
    if not page.others:
        _turn_to(call, partial(club.player, page))
        return
    rows = [choice(name, "player", name) for name in (page.standing.name, *page.others)]
    more = [choice(_("Find another"), "player")] * (len(rows) >= NAMES_FOUND)
    call.choose(_("Which player?"), rows + more)
