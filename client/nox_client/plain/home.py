"""Where to play: a server on this network, a recent or a typed one, or alone."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from nox_client.backends.backend import Login
from nox_client.keyboard_layouts import as_american
from nox_client.net.discovery import Found, recent_addresses, search, servers_to_offer
from nox_client.plain import confirmation, reports
from nox_client.plain.commands.practice import read_plan
from nox_client.plain.console import Console
from nox_client.plain.registry import COMMANDS
from nox_client.session.client import Client
from nox_client.wording.practice import THROWS_AWAY
from nox_protocol.wire.address import Address
from nox_protocol.wire.requests import Practise

_SEARCH_SECONDS = 1.5


async def choose_where(client: Client, console: Console, problem: str | None) -> Login:
    console.say(*filter(None, [problem, "Searching this network."]))
    servers = servers_to_offer(await _nearby(), recent_addresses(client.profile))
    numbered = {str(number): address for number, address in enumerate(servers, start=1)}
    console.say(*(f"{n}: {each.shortest}, {servers[each]}." for n, each in numbered.items()))
    login, unconfirmed = client.login, None
    while True:
        saved_game = client.profile.has_solo_game()
        alone = f"{'continue, ' if saved_game else ''}new, tutorial, puzzles, results or help"
        if unconfirmed is None:
            console.say(f"Type {'a number or ' if servers else ''}a server's address, or {alone}.")
        typed = await console.listen()
        word, _, settings = as_american(typed).lower().partition(" ")
        plan, unconfirmed, answer = unconfirmed, None, confirmation.answer_in(typed)
        if plan is not None and answer:
            return _new_game(client, plan)
        if answer is not None or (plan is not None and not typed):
            console.say(confirmation.NOT_ASKED if plan is None else confirmation.NOT_DONE)
            continue
        try:
            match word:
                case "help" | "?":
                    console.say(*_help(saved_game=saved_game))
                case "rules":
                    console.say(*reports.rules())
                case "results":
                    console.say(*reports.results(client.profile))
                case "continue" | "solo" | "tutorial" | "puzzles":
                    return login.detour(mode=word.replace("continue", "solo"))
                case "new":
                    unconfirmed = read_plan(settings, client.preferences.plan)
                    if not client.profile.has_solo_game():
                        return _new_game(client, unconfirmed)
                    console.say(confirmation.question(THROWS_AWAY))
                case _:
                    return login.detour(address=numbered.get(word or "1") or Address.parse(typed))
        except ValueError as error:
            console.say(str(error))


def _new_game(client: Client, plan: Practise) -> Login:
    client.prefer(plan=plan)
    return client.login.detour(mode="solo", plan=plan)


async def _nearby() -> list[Found]:
    sightings: list[list[Found]] = [[]]
    with suppress(TimeoutError):
        async with asyncio.timeout(_SEARCH_SECONDS):
            await search(sightings.append)
    return sightings[-1]


def _help(*, saved_game: bool) -> Iterator[str]:
    yield "ADDRESS: join that server, such as 192.168.1.20. To host, run nox-server on any machine."
    if saved_game:
        yield "continue: go on with your saved game."
    yield "tutorial: learn Nox in three minutes."
    for word in ("new", "puzzles", "results", "rules"):
        yield COMMANDS[word].help
    yield "quit: leave the program."
