"""Games against bots."""

import re
from functools import partial
from typing import get_args

import msgspec

from nox_client.plain import reports
from nox_client.plain.registry import Context, command
from nox_client.session import practice
from nox_client.wording.practice import THROWS_AWAY
from nox_protocol.wire import requests
from nox_protocol.wire.message import Level, Speed

_SPEEDS: tuple[Speed, ...] = get_args(Speed)
_SETTINGS = (
    "The settings are standard or harsh, one to five of easy, medium, hard and expert, "
    "a target from 10 to 500, and slow, normal, fast or instant."
)


def read_plan(typed: str, usual: requests.Practise) -> requests.Practise:
    """Whatever is not typed stays as it was. `3 hard` is three of them."""
    plan, bots, times = msgspec.to_builtins(usual), list[str](), None
    for word in re.findall(r"[^\s,]+", typed.lower()):
        if word in ("standard", "harsh"):
            plan |= {"variant": word} | ({} if re.search(r"\d\d", typed) else {"target": None})
        elif word.removesuffix("s") in get_args(Level):
            bots, times = bots + [word.removesuffix("s")] * (times or 1), None
        elif word in _SPEEDS:
            plan["speed"] = word
        elif re.fullmatch(r"[1-5]", word):
            times = int(word)
        elif re.fullmatch(r"\d{2,3}", word):
            plan["target"] = int(word)
        elif word not in ("game", "against", "and", "to", "target", "speed", "bot", "bots"):
            raise ValueError(_SETTINGS)
    if times is not None:
        raise ValueError(_SETTINGS)
    try:
        return msgspec.convert(plan | {"bots": bots or usual.bots}, requests.Practise)
    except msgspec.ValidationError:
        raise ValueError(_SETTINGS) from None


@command("new [SETTINGS]", "lobby", "playing", "over")
async def new(context: Context, typed: str) -> None:
    """a game against bots, as last time or with settings: harsh, 2 easy, hard, 200, fast"""
    client = context.client
    if client.login.mode == "tutorial" and not typed:
        practice.graduate(client)
        return
    plan = read_plan(typed, client.preferences.plan)

    async def begin() -> None:
        practice.begin(client, plan)

    await context.confirm(THROWS_AWAY, begin, unless=not practice.replaces_a_game(client))


@command("undo", "playing")
async def undo(context: Context, _: str) -> None:
    """against bots, take your move back; the game is then unrated"""
    take_back = partial(context.ask, requests.TakeBack())
    rated = context.table.is_own_practice and not context.view.altered
    await context.confirm("This game is then left out of your results", take_back, unless=not rated)


@command("restart", "playing")
async def restart(context: Context, _: str) -> None:
    """against bots, start again with new cards"""
    if not context.table.is_own_practice:
        raise ValueError("That is for your own game against bots, with hints on.")
    await context.confirm(THROWS_AWAY, partial(context.ask, context.table.plan))


@command("abandon", "playing")
async def abandon(context: Context, _: str) -> None:
    """against bots, throw this game away"""
    throw_away = partial(context.ask, requests.Abandon())
    # The server refuses it for any other game, and says why.
    await context.confirm(THROWS_AWAY, throw_away, unless=not context.table.is_own_practice)


@command("speed SPEED", "playing")
async def speed(context: Context, typed: str) -> None:
    """against bots, how fast they move: slow, normal, fast or instant"""
    if not (wanted := [each for each in _SPEEDS if each == typed.lower()]):
        raise ValueError(f"The speeds are {', '.join(_SPEEDS)}.")
    practice.set_speed(context.client, wanted[0])


@command("results", "lobby", "playing", "over", "replay")
async def results(context: Context, _: str) -> None:
    """how you have done against bots"""
    if context.client.guest:
        raise ValueError("Nothing is kept for a guest. Type games to hear your games here.")
    context.say(*reports.results(context.client.profile))
