"""Tables of four scripted players: load.py nox|floor PORT TABLES INTERVAL WARM_UP SECONDS."""

import asyncio
import gc
import json
import random
import ssl
import sys
import time

import uvloop

from nox_protocol.wire.frames import FrameReader
from nox_server.net.descriptors import affordable_connections
from tests.support.peer import any_move, framed

TRUSTING = ssl._create_unverified_context()
latencies, dropped = [], []


class Player(asyncio.Protocol):
    def __init__(self, table=None):
        self.table, self.reader, self.view = table, FrameReader(1 << 20), None
        self.received, self._awaited = 0, None

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, exc):
        dropped.append(self)

    def send(self, kind, **fields):
        self.transport.write(framed({"type": kind, **fields}))

    async def ask(self, kind, answer, **fields):
        self._awaited = answer, asyncio.get_running_loop().create_future()
        self.send(kind, **fields)
        return await self._awaited[1]

    def data_received(self, data):
        self.received += len(data)
        self.reader.feed(data)
        for message in iter(self.reader.read, None):
            assert message["type"] != "error", message
            if message["type"] == "ping":
                self.send("pong")
            elif message["type"] == "view" and message["phase"] != "waiting":
                self.view = message
                self.table.saw()
            if self._awaited and self._awaited[0] == message["type"]:
                self._awaited = self._awaited[1].set_result(message)


async def connect(port, table=None):
    loop = asyncio.get_running_loop()
    return (await loop.create_connection(lambda: Player(table), "127.0.0.1", port, ssl=TRUSTING))[1]


class Table:
    def __init__(self, interval):
        self.interval, self.views, self.sent = interval, 0, None
        self.loop, self.ready = asyncio.get_running_loop(), asyncio.Event()

    async def seat(self, server, port, number):
        host, *guests = self.players = [await connect(port, self) for _ in range(4)]
        for seat, player in enumerate(self.players):
            if server == "floor":
                player.send("join", table=number)
            else:
                await player.ask("hello", "welcome", protocol=1, name=f"P{number}.{seat}")
        if server != "floor":
            # The longest game, so that no table finishes while it is measured.
            view = await host.ask("create", "view", variant="standard", seats=4, target=500)
            for guest in guests:
                await guest.ask("join", "view", table=view["table"])
            host.send("start")
        await self.ready.wait()
        return self

    def start(self):
        self.due = time.perf_counter()
        self.move()

    def move(self):
        if (active := self.players[0].view["active"]) is not None:
            self.sent = time.perf_counter()
            self.players[active].send("play", **any_move(self.players[active].view))

    def saw(self):
        self.views += 1
        if self.views % 4:
            return
        self.ready.set()
        if self.sent is not None:
            now, self.due = time.perf_counter(), self.due + self.interval
            latencies.append(1000 * (now - self.sent))
            self.loop.call_later(self.due - now, self.move) if self.due > now else self.move()


async def main(server, port, count, interval, warm_up, seconds):
    affordable_connections(4 * count)
    tables = []
    while len(tables) < count:
        numbers = range(len(tables), len(tables) + 50)
        tables += await asyncio.gather(*(Table(interval).seat(server, port, n) for n in numbers))
    # The generator's own pauses would count as the server's.
    gc.disable()
    for table in tables:
        table.loop.call_later(random.uniform(0, interval), table.start)
    await asyncio.sleep(warm_up)
    latencies.clear()
    print("measuring", flush=True)
    await asyncio.sleep(seconds)
    p99 = sorted(latencies)[int(len(latencies) * 0.99)]
    print(json.dumps({"moves": len(latencies), "p99": p99, "dropped": len(dropped)}), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1], *map(int, sys.argv[2:4]), *map(float, sys.argv[4:])))
