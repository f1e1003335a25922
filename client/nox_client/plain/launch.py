"""Runs plain mode: finds a server, and asks for whatever it turns out to need."""

import asyncio
import io
import os
import sys
from contextlib import aclosing, suppress

from msgspec.structs import replace

from nox_client.backends.choice import source_for
from nox_client.backends.game_file import review_privately
from nox_client.errors import ClientError, NameNeededError, NameTakenError, PasswordNeededError
from nox_client.net.discovery import Found, recent_addresses, search, servers_to_offer
from nox_client.plain.commands.past import introduce
from nox_client.plain.console import Console
from nox_client.plain.conversation import QUIT, Conversation, carry_out
from nox_client.plain.registry import Context
from nox_client.profile.naming import as_seat_code
from nox_client.replay.replay import Replay
from nox_client.session.client import Model
from nox_client.session.options import Login, Visit
from nox_protocol.game.record import Record
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.message import Message
from nox_protocol.wire.requests import AskForReview
from nox_protocol.wire.text import clean_name

_SEARCH_SECONDS = 1.5


def run(visit: Visit) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        asyncio.run(_play(visit))
    except EOFError:
        pass
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


async def _play(visit: Visit) -> None:
    console, login = Console(ascii=visit.ascii), visit.login
    if visit.record is not None:
        return await _replay(visit, visit.record, console)
    if not login.leads_somewhere:
        login = await _choose_server(console, visit)
    while True:
        source = source_for(login, visit.profile)
        try:
            async with aclosing(source.happenings()) as happenings:
                conversation = Conversation(
                    Context(Model(visit.profile, source.send), guest=visit.guest), console
                )
                return await conversation.hold(happenings)
        except (NameNeededError, NameTakenError, PasswordNeededError) as need:
            try:
                login = await _supply(need, replace(login, code=None), console)
            except EOFError:
                flag = "--password" if isinstance(need, PasswordNeededError) else "--name"
                raise ClientError(f"{need} Give one with {flag}.") from need


async def _replay(visit: Visit, record: Record, console: Console) -> None:
    async def exchange(request: Message) -> None:
        assert isinstance(request, AskForReview)
        context.model.apply(await review_privately(request))

    context = Context(Model(visit.profile), guest=False)
    context.replay = Replay(record, visit.login.name or visit.profile.preferences().name or "")
    console.say(*introduce(context.replay))
    while context.replay is not None and (line := await console.listen()).lower() not in QUIT:
        await carry_out(line, context, console, exchange)


async def _supply(need: ClientError, login: Login, console: Console) -> Login:
    if isinstance(need, PasswordNeededError):
        return replace(login, password=await console.ask(f"{need} Type it.", secret=True))
    question = f"{need} Type your name."
    if isinstance(need, NameTakenError):
        question = f"{need} If it is yours, type its seat code. If not, type another name."
    while True:
        typed = await console.ask(question)
        if isinstance(need, NameTakenError) and (code := as_seat_code(typed)):
            return replace(login, name=need.name, code=code)
        try:
            return replace(login, name=clean_name(typed))
        except RefusedError as error:
            console.say(str(error))


async def _choose_server(console: Console, visit: Visit) -> Login:
    console.say("Searching this network.")
    found: list[Found] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(_SEARCH_SECONDS):
            await search(lambda latest: found.__setitem__(slice(None), latest))
    servers = servers_to_offer(found, recent_addresses(visit.profile))
    numbered = {str(number): address for number, address in enumerate(servers, start=1)}
    console.say(
        *(f"{n}: {address.shortest}, {servers[address]}." for n, address in numbered.items())
    )
    while True:
        typed = await console.ask(
            f"Type {'a number or ' if servers else ''}a server's address, or solo, or tutorial."
        )
        if typed.lower() in ("solo", "tutorial"):
            return replace(visit.login, mode="solo" if typed.lower() == "solo" else "tutorial")
        try:
            return replace(visit.login, address=numbered.get(typed or "1") or Address.parse(typed))
        except ValueError as error:
            console.say(str(error))
