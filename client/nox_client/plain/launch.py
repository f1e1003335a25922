"""Runs plain mode: typed lines go out while changes are announced."""

import asyncio
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from nox_client.backends.backend import Login
from nox_client.commands.arrival import arrive
from nox_client.commands.call import Asker, perform
from nox_client.errors import ClientError, CodeNeededError, Need
from nox_client.language import Words, _, joined
from nox_client.plain import commands  # noqa: F401
from nox_client.plain.announcer import Announcer
from nox_client.plain.console import Console, QuitError
from nox_client.plain.lines import action_in, help_lines
from nox_client.plain.lobby_news import at_home
from nox_client.plain.sheets import read_out, rows
from nox_client.session.changes import News
from nox_client.session.client import Client
from nox_client.session.home import Home
from nox_client.session.questions import Question, Value
from nox_client.sheets.sheet import Action, LiveSheet, Row, Sheet
from nox_client.wording.vocabulary import vocabulary

_SEARCH_SECONDS = 1.5


def run(client: Client) -> None:
    async def play() -> None:
        await client.run(PlainMode(client, Console(client)))

    try:
        asyncio.run(play())
    except QuitError:
        pass
    except EOFError:
        if isinstance(client.place, Home) and client.place.problem:
            raise ClientError(client.place.problem) from None
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class PlainMode(Asker):
    prints = True

    def __init__(self, client: Client, console: Console) -> None:
        self._client, self._console = client, console
        self._announcer = Announcer(client, console)
        self._on_yes: Action | None = None

    def show(self, news: News) -> None:
        self._announcer.tell(news)

    def present(self, make: LiveSheet) -> None:
        read_out(make(), self._console)

    def confirm(self, warning: Words, yes: Row, instead: Sequence[Row]) -> None:
        self._on_yes = yes.action
        self._console.say(
            _("{warning}. Type yes to go ahead; anything else changes nothing.", warning=warning),
            *rows(Sheet("", instead)),
        )

    async def ask(self, question: Question[Value]) -> Value:
        return await self._console.ask(question)

    def chat(self) -> None:
        self._console.say(_("Type say and your words."))

    def help(self) -> None:
        self._console.say(*help_lines(self._client))

    async def log_in(self, need: Need, question: Question[Login]) -> Login:
        try:
            return await self._console.ask(question)
        except EOFError:
            if not question.has_field or isinstance(need, CodeNeededError):
                raise need from None
            cure = _("Give one with {flag}.", flag="--password" if question.secret else "--name")
            raise ClientError(joined([need.text, cure])) from need

    async def attend(self) -> None:
        client = self._client
        await client.catch_up()
        if isinstance(client.place, Home):
            await self._search(client.place)
        if client.login.watch:
            return await self._watch()
        sent_on = client.login.table is not None
        await arrive(client)
        if sent_on and client.where == "lobby":
            self._console.say(_("You are in the lobby. Type tables to hear them, or help."))
        return await self._take_commands()

    async def _search(self, home: Home) -> None:
        self._console.say(home.problem, _("Searching this network."))
        with suppress(TimeoutError):
            async with asyncio.timeout(_SEARCH_SECONDS):
                await home.look_for_servers(lambda: None)
        self._console.say(*at_home(home))

    async def _watch(self) -> None:
        async def listen() -> None:
            # A screen for the room needs no keyboard.
            with suppress(EOFError):
                await self._take_commands()

        tasks = [asyncio.create_task(each) for each in (arrive(self._client), listen())]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _take_commands(self) -> None:
        client = self._client
        # A pipe has its next line ready at once, and that line may depend on an answer.
        while await client.catch_up():
            line = await self._console.listen()
            client.take_seat_back()
            await client.catch_up()
            try:
                if action := self._answer_in(line):
                    await perform(client, self, action)
            except ClientError as error:
                self._console.say(error.text)

    def _answer_in(self, line: str) -> Action | None:
        on_yes, self._on_yes = self._on_yes, None
        word = vocabulary(self._client.language, "answer").word(line)
        if on_yes is not None and word in ("yes", "y"):
            return on_yes
        if on_yes is not None and word in ("no", "n", ""):
            raise ClientError(_("Nothing was changed."))
        if word in ("yes", "y", "no", "n"):
            if (table := self._client.table) and table.hosting and table.view.applicant:
                return Action("agree" if word.startswith("y") else "decline")
            raise ClientError(_("There is no question to answer."))
        return action_in(line, self._client)
