"""Finished games and the ladder."""

from functools import partial
from pathlib import Path

from nox_client.commands.call import Call
from nox_client.commands.command import NO_TABLE, Key, command
from nox_client.commands.conditions import no_company, no_record
from nox_client.errors import ClientError
from nox_client.language import Words, _
from nox_client.replay import exporting
from nox_client.replay.replay import Replay
from nox_client.session.changes import GameFile, Stepped
from nox_client.session.client import Client
from nox_client.sheets import past
from nox_protocol.game.record import MOST_MOVES
from nox_protocol.wire import requests


def _not_logged_in(client: Client) -> Words | None:
    return None if client.name else _("That needs a server that others can come to.")


@command(
    "games",
    _("list finished games"),
    *NO_TABLE,
    Key("g", _("games"), "lobby", "alone", "results"),
    takes=_("[older]"),
    unless=[_not_logged_in],
)
async def games(call: Call) -> None:
    lobby = call.client.lobby
    page = await call.ask(requests.AskForHistory(lobby.older_games if call.typed else None))
    lobby.older_games = page.next
    if call.client.where == "list":
        call.client.close()
    call.show(partial(past.history, call.client, page))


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
    _("everyone's rating, or one player's page"),
    *NO_TABLE,
    "over",
    Key("l", _("ladder"), "lobby"),
    takes=_("[NAME]"),
    unless=[no_company],
)
async def ladder(call: Call) -> None:
    if call.typed:
        call.show(partial(past.player, await call.ask(requests.AskForPlayer(call.typed[:64]))))
    else:
        call.show(partial(past.ladder, await call.ask(requests.AskForLadder()), call.client.name))
