"""Runs plain mode: typed lines go out while changes are announced."""

import asyncio
import io
import os
import sys
from contextlib import suppress

from nox_client.backends.backend import Login
from nox_client.errors import ClientError
from nox_client.keyboard_layouts import as_american
from nox_client.net.discovery import Found, recent_addresses, search, servers_to_offer
from nox_client.plain.announcer import Announcer
from nox_client.plain.commands.past import introduce
from nox_client.plain.console import Console, QuitError
from nox_client.plain.registry import Context, obey
from nox_client.replay.replay import Replay
from nox_client.session.client import Client, Interface
from nox_client.session.prompts import Prompt
from nox_client.session.states import Change, Choosing, TableUpdated
from nox_protocol.wire.address import Address

_SEARCH_SECONDS = 1.5


def run(client: Client, *, ascii: bool) -> None:
    async def play() -> None:
        await client.run(PlainMode(client, Console(ascii=ascii)))

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        asyncio.run(play())
    except QuitError:
        pass
    except EOFError:
        if isinstance(client.place, Choosing) and client.place.problem:
            raise ClientError(client.place.problem) from None
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class PlainMode(Interface):
    def __init__(self, client: Client, console: Console) -> None:
        self._client, self._console = client, console
        self._context = Context(client, console)
        self._announcer = Announcer(client, console)

    def show(self, change: Change) -> None:
        self._announcer.tell(change)
        if isinstance(change, TableUpdated) and not change.table.view.winners:
            self._context.replay = None

    async def prompt(self, prompt: Prompt) -> Login:
        try:
            return await self._console.prompt(prompt)
        except EOFError:
            flag = "--password" if prompt.secret else "--name"
            raise ClientError(f"{prompt.need} Give one with {flag}.") from prompt.need

    async def attend(self) -> None:
        client, console, context = self._client, self._console, self._context
        await client.catch_up()
        if isinstance(client.place, Choosing):
            client.switch(await self._choose_server(client.place.problem))
        elif isinstance(client.place, Replay):
            context.replay = client.place
            console.say(*introduce(client.place))
        # A pipe has its next line ready at once, and that line may depend on an answer.
        while await client.catch_up():
            try:
                await obey(context, await console.listen())
            except (ValueError, ClientError) as error:
                console.say(str(error))

    async def _choose_server(self, problem: str | None) -> Login:
        console, login = self._console, self._client.login
        console.say(*filter(None, [problem, "Searching this network."]))
        found: list[Found] = []
        with suppress(TimeoutError):
            async with asyncio.timeout(_SEARCH_SECONDS):
                await search(lambda latest: found.__setitem__(slice(None), latest))
        servers = servers_to_offer(found, recent_addresses(self._client.profile))
        numbered = {str(number): address for number, address in enumerate(servers, start=1)}
        console.say(*(f"{n}: {each.shortest}, {servers[each]}." for n, each in numbered.items()))
        while True:
            typed = await console.ask(
                f"Type {'a number or ' if servers else ''}a server's address, or solo, or tutorial."
            )
            if (mode := as_american(typed).lower()) in ("solo", "tutorial"):
                return login.detour(mode=mode)
            try:
                return login.detour(address=numbered.get(mode or "1") or Address.parse(typed))
            except ValueError as error:
                console.say(str(error))
