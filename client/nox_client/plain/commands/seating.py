"""Finding a table and setting it up."""

import re
from typing import Any, get_args

import msgspec

from nox_client.plain import reports
from nox_client.plain.registry import AT_TABLE, Context, command
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import requests
from nox_protocol.wire.message import Level
from nox_protocol.wire.text import name_key

_OPTIONS = (
    "The options are standard, harsh, seats 2 to 6, target 10 to 500, timer in seconds or off, "
    "hints on or off, private and public."
)
_OPTION = re.compile(
    r"(?:variant )?(?P<variant>standard|harsh)|(?P<access>private|public)|hints (?P<hints>on|off)"
    r"|target (?P<target>\d{1,5})|timer (?P<timer>\d{1,5}|off)(?: seconds| s\b)?"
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
    if said.get("timer") == "off":
        wishes["timer"] = 0
    try:
        if not _OPTION.sub("", text).strip():
            return msgspec.convert(wishes, requests.Configure)
    except msgspec.ValidationError:
        pass
    raise ValueError(_OPTIONS)


@command("tables", "lobby")
async def tables(context: Context, _: str) -> None:
    """list the tables"""
    context.say(*reports.lobby(context.client.listings, context.client.name))


@command("join [CODE]", "lobby")
async def join(context: Context, code: str) -> None:
    """sit at that table, or at the one that is waiting"""
    await context.ask(requests.Join(code[:64]) if code else context.client.listings.play_now())


@command("watch CODE", "lobby")
async def watch(context: Context, code: str) -> None:
    """watch a table"""
    await context.ask(requests.Watch(code[:64]))


@command("open [OPTIONS]", "lobby")
async def open_table(context: Context, typed: str) -> None:
    """open a new table, with any options of the set command"""
    wish = _wishes(typed)
    extras = (wish.target, wish.timer, wish.private, wish.hints)
    await context.ask(requests.Create(wish.variant or "standard", wish.seats or MAX_SEATS, *extras))


@command("set OPTIONS", "waiting")
async def set_options(context: Context, typed: str) -> None:
    """change the table: harsh, seats 4, target 100, timer 30, hints off, private"""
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


@command("remove NAME", "waiting")
async def remove(context: Context, name: str) -> None:
    """send away a bot or a person"""
    await context.ask(requests.Remove(name[:64]))


@command("start", "waiting")
async def start(context: Context, _: str) -> None:
    """start the game"""
    await context.ask(requests.Start())


@command("take [BOT]", "playing")
async def take(context: Context, name: str) -> None:
    """as a spectator, ask the host for a bot's seat"""
    seats = enumerate(context.view.seats)
    bots = [n for n, seat in seats if seat.bot and name_key(seat.name).startswith(name_key(name))]
    if not bots:
        raise ValueError("No such bot is playing here.")
    await context.ask(requests.AskForSeat(bots[0]))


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
    await context.ask(requests.Rematch())


@command("leave", *AT_TABLE)
async def leave(context: Context, typed: str) -> None:
    """go to the lobby"""
    at_stake = context.place == "playing" and context.view.you is not None
    if at_stake and not context.client.lesson and typed.lower() != "now":
        context.say(
            "The game is running. Type leave now to hand your seat to a bot, or quit to keep it."
        )
    else:
        await context.ask(requests.Leave())
