"""One connection's worth of plain mode: typed lines go out while happenings come in."""

import asyncio
from collections.abc import AsyncIterator, Callable

from nox_client.model import Model
from nox_client.net.connection import Happening, Offline
from nox_client.plain.commands import obey
from nox_client.plain.console import Console
from nox_client.plain.teller import Teller
from nox_protocol.wire.message import Message, Ping, Pong


class Conversation:
    def __init__(self, model: Model, console: Console) -> None:
        self._model = model
        self._console = console
        self._teller = Teller(model, console)
        self._changed = asyncio.Condition()
        self._answered = True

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
            self._teller.take(happening)
            self._answered |= isinstance(happening, Pong | Offline)
            async with self._changed:
                self._changed.notify_all()

    async def _talk(self) -> None:
        model = self._model
        while True:
            # A pipe has its next line ready at once, and that line may depend on this answer.
            await self._until(lambda: self._answered and (model.ready or model.dropped))
            line = await self._console.listen()
            if line.lower() in ("quit", "exit"):
                return
            if line.lower() == "wait":
                await self._until(
                    lambda: model.my_turn or not model.view or bool(model.view.winners)
                )
            else:
                self._obey(line)

    def _obey(self, line: str) -> None:
        try:
            for reply in obey(self._model, line):
                if not isinstance(reply, Message):
                    self._console.say(reply)
                elif self._model.send(reply):
                    # Answers keep their order, so the pong means that this one has come.
                    self._answered = not self._model.send(Ping())
                else:
                    self._console.say("The connection is down. Try again when it is back.")
        except ValueError as error:
            self._console.say(str(error))

    async def _until(self, holds: Callable[[], bool]) -> None:
        async with self._changed:
            await self._changed.wait_for(holds)
