"""Who is here, and tournaments."""

import re
from functools import partial

from nox_client.keyboard_layouts import as_code
from nox_client.plain import reports
from nox_client.plain.registry import AT_TABLE, Context, command
from nox_client.session import errands
from nox_client.session.party import USUAL_GAMES
from nox_client.wording import party
from nox_protocol.wire import requests
from nox_protocol.wire.limits import CONNECTIONS
from nox_protocol.wire.tournaments import Tournament


def _tournament(context: Context) -> Tournament:
    if context.client.party.tournament is None:
        raise ValueError(
            "You are in no tournament. Type enter to join one, or tournament to open one."
        )
    return context.client.party.tournament


@command("who", "lobby", *AT_TABLE)
async def who(context: Context, _: str) -> None:
    """who is on the server, and where"""
    page = await context.ask(requests.AskWho())
    people = list(page.people)
    while page.next is not None and page.people and len(people) < CONNECTIONS:
        page = await context.ask(requests.AskWho(page.next))
        people += page.people
    context.say(*party.whereabouts(people, len(people)))


@command("invite", "lobby", *AT_TABLE)
async def invite(context: Context, _: str) -> None:
    """how a friend gets in"""
    context.say(*reports.ways_in(await context.ask(requests.AskForInvitation())))


@command("tournament [GAMES] [harsh]", "lobby")
async def tournament(context: Context, typed: str) -> None:
    """open a tournament of 1 to 9 games"""
    if not re.fullmatch(
        r"(\W*(standard|harsh|games?))*\W*[1-9]?(\W*(standard|harsh|games?))*", typed.lower()
    ):
        raise ValueError("A tournament has 1 to 9 games, and is standard or harsh.")
    games = int(re.sub(r"\D", "", typed) or USUAL_GAMES)
    await context.ask(
        requests.OpenTournament("harsh" if "harsh" in typed.lower() else "standard", games)
    )


@command("enter [CODE]", "lobby", *AT_TABLE)
async def enter(context: Context, code: str) -> None:
    """enter that tournament, or the newest"""
    known = context.client.party
    candidates = [
        code,
        *(
            each.tournament
            for each in (known.tournament, *known.open_tournaments)
            if each and each.phase != "over"
        ),
    ]
    if not any(candidates):
        raise ValueError("No tournament is open. Type tournament to open one.")
    await context.ask(requests.Enter(as_code(next(filter(None, candidates)))))


@command("standings [CODE]", "lobby", *AT_TABLE)
async def standings(context: Context, code: str) -> None:
    """how your tournament stands, or that one"""
    shown = context.client.party.tournament
    if code and (shown is None or shown.tournament != as_code(code)):
        await context.ask(requests.FollowTournament(as_code(code)))
    else:
        context.say(*reports.standings(_tournament(context)))


@command("begin", "lobby", *AT_TABLE)
async def begin(context: Context, _: str) -> None:
    """as organiser, start the tournament's next game"""
    await context.ask(requests.Begin(_tournament(context).tournament))


@command("withdraw", "lobby", *AT_TABLE)
async def withdraw(context: Context, _: str) -> None:
    """leave the tournament; your points stay"""
    _tournament(context)
    await errands.close_tournament(context.client)


@command("end", "lobby", *AT_TABLE)
async def end(context: Context, typed: str) -> None:
    """as organiser, end the tournament early"""
    end_it = partial(context.ask, requests.EndTournament(_tournament(context).tournament))
    warning = "This ends the tournament for everyone"
    await context.confirm(warning, end_it, unless=typed.lower() == "now")
