"""A client that knows only the documented wire format, as an outside program would."""

import asyncio

import msgpack

PATIENCE = 30


def framed(value):
    body = msgpack.packb(value)
    return len(body).to_bytes(4, "big") + body


def any_move(view):
    """A new stack in the mover's own kitty is always legal."""
    return {"turn": view["turn"], "card": view["hand"][0], "seat": view["you"]}


class Peer:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.view = self.welcome = None
        self.received = []

    @classmethod
    async def connect(cls, address, **options):
        return cls(*await asyncio.open_connection(*address, **options))

    def send(self, kind, **fields):
        self.writer.write(framed({"type": kind, **fields}))

    async def receive(self):
        """The next message other than a ping, or None once the server has hung up."""
        while True:
            try:
                async with asyncio.timeout(PATIENCE):
                    length = int.from_bytes(await self.reader.readexactly(4), "big")
                    message = msgpack.unpackb(await self.reader.readexactly(length))
            except (asyncio.IncompleteReadError, ConnectionError):
                return None
            if message["type"] == "ping":
                self.send("pong")
                continue
            self.received.append(message)
            if message["type"] == "view":
                self.view = message
                if message.get("tournament") and message["phase"] == "waiting":
                    self.send("contribute", commitment=message["commitment"], randomness="0" * 64)
            return message

    async def expect(self, kind):
        """Skip to the next message of a kind. An error on the way fails the test."""
        while (message := await self.receive()) is not None and message["type"] != kind:
            assert message["type"] != "error", message
        assert message is not None, f"the server hung up before a {kind}"
        return message

    async def ask(self, kind, answer, **fields):
        self.send(kind, **fields)
        return await self.expect(answer)

    async def refusal(self, kind, **fields):
        return (await self.ask(kind, "error", **fields))["code"]

    async def hello(self, name, **fields):
        self.welcome = await self.ask("hello", "welcome", protocol=1, name=name, **fields)
        return self.welcome

    async def view_where(self, holds):
        while self.view is None or not holds(self.view):
            await self.expect("view")
        return self.view

    async def my_turn(self):
        return await self.view_where(lambda view: view["active"] in (view["you"], None))

    async def move(self):
        view = await self.my_turn()
        if view["phase"] == "playing":
            self.send("play", **any_move(view))
            await self.view_where(lambda later: later["turn"] > view["turn"])

    async def play_until(self, holds):
        while not holds(await self.view_where(lambda v: holds(v) or v["active"] == v["you"])):
            await self.move()
        return self.view

    async def finish(self):
        return await self.play_until(lambda view: view["phase"] == "over")

    async def play_until_told(self, stop):
        """At one table after another. Returns the message that made it stop."""
        if self.view and self.view["hand"] and self.view["active"] == self.view["you"]:
            self.send("play", **any_move(self.view))
        while not stop(message := await self.receive()):
            if message.get("hand") and message["active"] == message["you"]:
                self.send("play", **any_move(message))
        return message

    async def finish_tournament(self):
        return await self.play_until_told(
            lambda message: (message["type"], message.get("phase")) == ("tournament", "over")
        )

    async def catch_up(self):
        await self.ask("ping", "pong")
        return self.view

    def close(self):
        self.writer.close()
