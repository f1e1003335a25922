"""Runs plain mode: typed lines go out while changes are announced."""

import asyncio
import os
import sys
from contextlib import suppress

from nox_client.backends.backend import Login
from nox_client.errors import ClientError
from nox_client.plain.announcer import Announcer
from nox_client.plain.commands.past import introduce
from nox_client.plain.console import Console, QuitError
from nox_client.plain.home import choose_where
from nox_client.plain.registry import Context, obey
from nox_client.replay.replay import Replay
from nox_client.session import arrival
from nox_client.session.client import Client, Interface
from nox_client.session.prompts import Prompt
from nox_client.session.states import Change, Choosing, TableUpdated

# Release 0.1.0 has no code of its own for this refusal.
_UNKNOWN_REQUEST = "There is no message of type"


def run(client: Client, *, ascii: bool) -> None:
    async def play() -> None:
        await client.run(PlainMode(client, Console(ascii=ascii)))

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
            client.switch(await choose_where(client, console, client.place.problem))
        elif isinstance(client.place, Replay):
            context.replay = client.place
            console.say(*introduce(client.place))
        if client.login.watch:
            await self._watch()
        else:
            sent_on = client.login.table is not None
            await arrival.arrive(client)
            if sent_on and client.table is None and client.party.tournament is None:
                console.say("You are in the lobby. Type tables to hear them, or help.")
            await self._take_commands()

    async def _watch(self) -> None:
        async def listen() -> None:
            # A screen for the room needs no keyboard.
            with suppress(EOFError):
                await self._take_commands()

        tasks = [asyncio.create_task(each) for each in (arrival.arrive(self._client), listen())]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _take_commands(self) -> None:
        client, console = self._client, self._console
        # A pipe has its next line ready at once, and that line may depend on an answer.
        while await client.catch_up():
            try:
                line = await console.listen()
                client.stir()
                await client.catch_up()
                await obey(self._context, line)
            except (ValueError, ClientError) as error:
                unknown = str(error).startswith(_UNKNOWN_REQUEST)
                console.say("This server is too old for that." if unknown else str(error))
