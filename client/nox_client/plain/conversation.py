"""Plain mode's two loops: typed lines go out while happenings come in."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from nox_client.backends.backend import Happening, Offline
from nox_client.errors import ClientError, NameNeededError
from nox_client.plain import commands  # noqa: F401 - it registers the commands
from nox_client.plain.announcer import Announcer
from nox_client.plain.console import Console
from nox_client.plain.registry import Context, obey
from nox_protocol.wire.errors import Code
from nox_protocol.wire.events import Error, View
from nox_protocol.wire.limits import DEAD_AFTER_SECONDS
from nox_protocol.wire.message import Message, Ping, Pong
from nox_protocol.wire.requests import Create, Join, Rematch, Watch

QUIT = ("quit", "exit")


async def carry_out(
    line: str, context: Context, console: Console, exchange: Callable[[Message], Awaitable[None]]
) -> None:
    try:
        for reply in obey(context, line):
            if isinstance(reply, Message):
                await exchange(reply)
            else:
                console.say(reply)
    except NameNeededError:
        raise
    except (ValueError, ClientError) as error:
        console.say(str(error))


class Conversation:
    def __init__(self, context: Context, console: Console) -> None:
        self._desk, self._model = context, context.model
        self._console = console
        self._announcer = Announcer(context.model, console)
        self._changed = asyncio.Condition()
        self._unanswered = False

    async def hold(self, happenings: AsyncIterator[Happening]) -> None:
        """Returns when the person quits. Raises ClientError or EOFError."""
        tasks = [asyncio.create_task(each) for each in (self._hear(happenings), self._talk())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        done.pop().result()

    async def _hear(self, happenings: AsyncIterator[Happening]) -> None:
        async for happening in happenings:
            self._announcer.take(happening)
            if isinstance(happening, Pong | Offline) or (
                isinstance(happening, Error) and happening.code == Code.TOO_FAST
            ):
                self._unanswered = False
            elif isinstance(happening, View) and not happening.winners:
                self._desk.replay = None
            async with self._changed:
                self._changed.notify_all()

    async def _talk(self) -> None:
        model = self._model
        await self._until(lambda: model.ready)
        await self._catch_up()
        while True:
            line = await self._console.listen()
            if line.lower() in QUIT:
                return
            if line.lower() == "wait":
                await self._until(
                    lambda: model.my_turn or not model.view or bool(model.view.winners)
                )
                await self._catch_up()
            else:
                await carry_out(line, self._desk, self._console, self._exchange)

    async def _exchange(self, request: Message) -> None:
        if not self._model.send(request):
            raise ValueError("The connection is down. Try again when it is back.")
        await self._catch_up()
        if not self._model.ready or isinstance(request, Join | Create | Rematch | Watch):
            # Arriving somewhere makes the model ask questions of its own.
            await self._catch_up()

    async def _catch_up(self) -> None:
        """A pipe has its next line ready at once, and that line may depend on an answer."""
        # Answers keep their order, so the pong means that all before it have come.
        self._unanswered = self._model.send(Ping())
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(lambda: not self._unanswered), DEAD_AFTER_SECONDS)

    async def _until(self, holds: Callable[[], bool]) -> None:
        async with self._changed:
            await self._changed.wait_for(holds)
