"""Finding a table and setting it up."""

import re
from functools import partial
from typing import Any, get_args

import msgspec

from nox_client.keyboard_layouts import as_code
from nox_client.plain import reports
from nox_client.plain.registry import AT_TABLE, Context, command
from nox_client.session import errands, practice
from nox_client.wording import labels
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import requests
from nox_protocol.wire.message import Level
from nox_protocol.wire.text import name_key

_OPTIONS = (
    "The options are standard, harsh, seats 2 to 6, target 10 to 500, timer in seconds or off, "
    "reserve in seconds, hints on or off, private and public."
)
_OPTION = re.compile(
    r"(?:variant )?(?P<variant>standard|harsh)|(?P<access>private|public)|hints (?P<hints>on|off)"
    r"|target (?P<target>\d{1,5})|timer (?P<timer>\d{1,5}|off)(?: seconds| s\b)?"
    r"|reserve (?P<reserve>\d{1,5}|off)(?: seconds| s\b)?"
    r"|(?:seats )?(?P<seats>\d)\b(?: seats| players)?"
)


def _wishes(typed: str) -> requests.Configure:
    text = " ".join(typed.lower().replace(",", " ").split())
    said = {k: v for match in _OPTION.finditer(text) for k, v in match.groupdict().items() if v}
    values = {"on": True, "off": False, "private": True, "public": False}
    wishes: dict[str, Any] = {
        "private" if name == "access" else name: int(word)
        if word.isdecimal()
        else values.get(word, word)
        for name, word in said.items()
    }
    wishes |= {name: 0 for name in ("timer", "reserve") if said.get(name) == "off"}
    try:
        if not _OPTION.sub("", text).strip():
            return msgspec.convert(wishes, requests.Configure)
    except msgspec.ValidationError:
        pass
    raise ValueError(_OPTIONS)


@command("tables", "lobby")
async def tables(context: Context, _: str) -> None:
    """list the tables"""
    client = context.client
    context.say(*reports.tables(client), *(how for _, how in reports.tournaments(client)))
    context.say(reports.way_on(client))


@command("join [CODE]", "lobby")
async def join(context: Context, code: str) -> None:
    """sit at that table, or at the one that is waiting"""
    if code:
        await errands.join(context.client, as_code(code))
    elif context.client.party.is_in(context.client.name):
        context.say(reports.way_on(context.client))
    else:
        await context.ask(context.client.listings.play_now())


@command("watch [CODE]", "lobby", *AT_TABLE)
async def watch(context: Context, code: str) -> None:
    """watch that table, or one that is playing"""
    client = context.client
    running = list(client.party.tournament.tables if client.party.tournament else ())
    if client.table is None:
        running += [each.table for each in client.listings.values() if each.phase == "playing"]
    else:
        running = [each for each in running if each != client.table.view.table]
    if not code and not running:
        raise ValueError("Type watch and a table's code. Type who to hear where people are.")
    await context.ask(requests.Watch(as_code(code) if code else running[0]))


@command("open [OPTIONS]", "lobby")
async def open_table(context: Context, typed: str) -> None:
    """open a new table, with any options of the set command"""
    wish = _wishes(typed)
    extras = (wish.target, wish.timer, wish.private, wish.hints, wish.reserve)
    await context.ask(requests.Create(wish.variant or "standard", wish.seats or MAX_SEATS, *extras))


@command("set OPTIONS", "waiting", "playing")
async def set_options(context: Context, typed: str) -> None:
    """change the table: harsh, seats 4, target 100, timer 30, reserve 60, hints off, private"""
    if not typed:
        raise ValueError(_OPTIONS)
    await context.ask(_wishes(typed))


@command("bot [LEVEL]", "waiting")
async def bot(context: Context, typed: str) -> None:
    """add a bot: easy, medium, hard or expert"""
    levels: tuple[Level, ...] = get_args(Level)
    wanted = [level for level in levels if level == (typed.lower() or "medium")]
    if not wanted:
        raise ValueError(f"The levels are {', '.join(levels)}.")
    await context.ask(requests.AddBot(wanted[0]))


@command("remove NAME", *AT_TABLE)
async def remove(context: Context, name: str) -> None:
    """send away a bot, a player or a spectator"""
    if not name:
        names = ", ".join(context.table.removable)
        raise ValueError(f"Type remove and one of {names}." if names else "Nobody can be removed.")
    send_away = partial(context.ask, requests.Remove(name[:64]))
    person = context.table.person_called(name) if context.table.hosting else None
    await context.confirm(labels.of_removal(person or name), send_away, unless=person is None)


@command("start", "waiting")
async def start(context: Context, _: str) -> None:
    """start the game"""
    await context.ask(requests.Start())


@command("take [NAME]", "playing")
async def take(context: Context, name: str) -> None:
    """as a spectator, ask the host for a seat that a bot is playing"""
    seats, typed = context.view.seats, name_key(name)
    vacant = [n for n in context.table.vacant_seats if name_key(seats[n].name).startswith(typed)]
    if context.view.you is not None:
        raise ValueError("You have a seat.")
    if not vacant:
        names = ", ".join(seats[n].name for n in context.table.vacant_seats)
        raise ValueError(f"Type take and one of {names}." if names else "No seat can be taken.")
    await context.ask(requests.AskForSeat(vacant[0]))


async def _answer(context: Context, *, agree: bool) -> None:
    if context.view.applicant is None:
        raise ValueError("Nobody is asking for a seat.")
    await context.ask(requests.AnswerApplicant(context.view.applicant.name, agree))


@command("agree", "playing")
async def agree(context: Context, _: str) -> None:
    """as host, give a spectator the seat that they asked for"""
    await _answer(context, agree=True)


@command("decline", "playing")
async def decline(context: Context, _: str) -> None:
    """as host, refuse them"""
    await _answer(context, agree=False)


@command("rematch", "over")
async def rematch(context: Context, _: str) -> None:
    """play again, with the same people and options"""
    await context.ask(practice.rematch_request(context.client, context.table))


@command("leave", *AT_TABLE)
async def leave(context: Context, typed: str) -> None:
    """leave this table"""
    go = partial(
        context.ask, requests.Leave(context.view.table if context.view.tournament else None)
    )
    playing = context.place == "playing" and context.view.you is not None
    at_stake = playing and not context.client.lesson and typed.lower() != "now"
    if at_stake and context.table.is_private_practice:
        context.say("The game is running. Type abandon to throw it away, or quit to keep it.")
    else:
        await context.confirm(
            "This hands your seat to a bot; quit keeps it", go, unless=not at_stake
        )
