"""Finding a table and setting it up."""

import re
from typing import Any, get_args

import msgspec

from nox_client.plain import reports
from nox_client.plain.registry import AT_TABLE, Context, Reply, command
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
def tables(context: Context, _: str) -> Reply:
    """list the tables"""
    yield from reports.lobby(context.model)


@command("join [CODE]", "lobby")
def join(context: Context, code: str) -> Reply:
    """sit at that table, or at the one that is waiting"""
    yield requests.Join(code[:64]) if code else context.model.listings.play_now()


@command("watch CODE", "lobby")
def watch(_: Context, code: str) -> Reply:
    """watch a table"""
    yield requests.Watch(code[:64])


@command("open [OPTIONS]", "lobby")
def open_table(_: Context, typed: str) -> Reply:
    """open a new table, with any options of the set command"""
    wish = _wishes(typed)
    extras = (wish.target, wish.timer, wish.private, wish.hints)
    yield requests.Create(wish.variant or "standard", wish.seats or MAX_SEATS, *extras)


@command("set OPTIONS", "waiting")
def set_options(_: Context, typed: str) -> Reply:
    """change the table: harsh, seats 4, target 100, timer 30, hints off, private"""
    if not typed:
        raise ValueError(_OPTIONS)
    yield _wishes(typed)


@command("bot [LEVEL]", "waiting")
def bot(_: Context, typed: str) -> Reply:
    """add a bot: easy, medium, hard or expert"""
    levels: tuple[Level, ...] = get_args(Level)
    wanted = [level for level in levels if level == (typed.lower() or "medium")]
    if not wanted:
        raise ValueError(f"The levels are {', '.join(levels)}.")
    yield requests.AddBot(wanted[0])


@command("remove NAME", "waiting")
def remove(_: Context, name: str) -> Reply:
    """send away a bot or a person"""
    yield requests.Remove(name[:64])


@command("start", "waiting")
def start(*_: object) -> Reply:
    """start the game"""
    yield requests.Start()


@command("take [BOT]", "playing")
def take(context: Context, name: str) -> Reply:
    """as a spectator, ask the host for a bot's seat"""
    seats = enumerate(context.view.seats)
    bots = [n for n, seat in seats if seat.bot and name_key(seat.name).startswith(name_key(name))]
    if not bots:
        raise ValueError("No such bot is playing here.")
    yield requests.AskForSeat(bots[0])


def _answer(context: Context, *, agree: bool) -> Reply:
    if context.view.applicant is None:
        raise ValueError("Nobody is asking for a seat.")
    yield requests.AnswerApplicant(context.view.applicant.name, agree)


@command("agree", "playing")
def agree(context: Context, _: str) -> Reply:
    """as host, give a spectator the seat that they asked for"""
    return _answer(context, agree=True)


@command("decline", "playing")
def decline(context: Context, _: str) -> Reply:
    """as host, refuse them"""
    return _answer(context, agree=False)


@command("rematch", "over")
def rematch(*_: object) -> Reply:
    """play again, with the same people and options"""
    yield requests.Rematch()


@command("leave", *AT_TABLE)
def leave(context: Context, typed: str) -> Reply:
    """go to the lobby"""
    at_stake = (
        context.place == "playing" and context.view.you is not None and not context.model.lesson
    )
    if at_stake and typed.lower() != "now":
        yield "The game is running. Type leave now to hand your seat to a bot, or quit to keep it."
    else:
        yield requests.Leave()
