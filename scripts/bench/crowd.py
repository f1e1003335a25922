"""Measure how long a move at one table waits while a crowd or a heavy request is served."""

import argparse
import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import msgpack
import uvloop

from nox_server.net.descriptors import affordable_connections
from scripts.bench.load import TRUSTING
from scripts.bench.report import REPEATS, Report
from scripts.bench.server import scratch, serving
from tests.support.archive import fill
from tests.support.peer import any_move, framed

_PROBE_SECONDS = 0.01


class RefusalError(Exception):
    pass


class Person(asyncio.Protocol):
    """It unpacks as little as it can, so that a crowd of them leaves the server its core."""

    def __init__(self):
        self.received, self.lost, self.eager = 0, False, False
        self._buffer, self._awaited, self._played = b"", None, None

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, exc):
        self.lost = True

    def send(self, kind, **fields):
        self.transport.write(framed({"type": kind, **fields}))

    def play(self, view):
        # A view may come again before the move has arrived.
        if self._played != (turn := (view["game"], view["turn"])):
            self._played = turn
            self.send("play", **any_move(view))

    def contribute(self, commitment):
        if self._played != commitment:
            self._played = commitment
            self.send("contribute", commitment=commitment, randomness=os.urandom(32).hex())

    async def ask(self, kind, answer, **fields):
        self.send(kind, **fields)
        return await self.expect(answer)

    def expect(self, kind, holds=lambda message: True):
        self._awaited = kind, holds, asyncio.get_running_loop().create_future()
        return asyncio.wait_for(self._awaited[2], 300)

    def data_received(self, data):
        self.received += len(data)
        data, start = self._buffer + data, 0
        while len(data) >= (end := start + 4 + int.from_bytes(data[start : start + 4])):
            if self.eager or b"chat" not in data[start + 4 : start + 16]:
                self._take(msgpack.unpackb(data[start + 4 : end]))
            start = end
        self._buffer = data[start:]

    def _take(self, message):
        if message["type"] == "ping":
            self.send("pong")
        elif self.eager and message.get("hand") and message["active"] == message["you"]:
            self.play(message)
        elif self.eager and message.get("commitment") and message["phase"] == "waiting":
            self.contribute(message["commitment"])
        if self._awaited:
            kind, holds, future = self._awaited
            if message["type"] == "error":
                self._awaited = future.set_exception(RefusalError(message))
            elif message["type"] == kind and holds(message):
                self._awaited = future.set_result(message)


async def arrive(port, name):
    loop = asyncio.get_running_loop()
    _, person = await loop.create_connection(Person, "127.0.0.1", port, ssl=TRUSTING)
    await person.ask("hello", "welcome", protocol=1, name=name, brief=True)
    return person


async def crowd_of(count, port):
    return await asyncio.gather(*(arrive(port, f"Guest {n}") for n in range(count)))


async def start_game(host, *bots, variant="standard"):
    await host.ask("create", "view", variant=variant, seats=6, target=500)
    for level in bots:
        await host.ask("add_bot", "view", level=level)
    host.send("start")
    return await host.expect("view", lambda view: view["active"] == view["you"])


async def _keep_moving(port, pipe):
    people, waits = [await arrive(port, f"Probe {os.getpid()} {n}") for n in range(2)], []
    views = await _new_duel(*people)
    pipe.send(None)
    while not pipe.poll():
        mover, turn = views[0]["active"], views[0]["turn"]
        seen = [each.expect("view", lambda view, turn=turn: view["turn"] > turn) for each in people]
        began = time.perf_counter()
        people[mover].send("play", **any_move(views[mover]))
        views = await asyncio.gather(*seen)
        waits.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(_PROBE_SECONDS)
        if views[0]["winners"]:
            views = await _new_duel(*people)
    pipe.send(waits)


async def _new_duel(host, guest):
    view = await host.ask("create", "view", variant="standard", seats=2, target=500)
    await guest.ask("join", "view", table=view["table"])
    dealt = [each.expect("view", lambda view: view["hand"]) for each in (host, guest)]
    host.send("start")
    return await asyncio.gather(*dealt)


def _probe(*arguments):
    uvloop.run(_keep_moving(*arguments))


class Stage:
    def __init__(self, report, size, process, port, data):
        self.port, self.data = port, data
        self._report, self._size, self._process = report, size, process

    @asynccontextmanager
    async def measuring(self, what, people=()):
        """A duel in another process moves all the while, and is timed from a move to its views."""
        context = get_context("spawn")
        pipe, its_end = context.Pipe()
        context.Process(target=_probe, args=(self.port, its_end), daemon=True).start()
        await asyncio.to_thread(pipe.recv)
        # Linux's clock for another process's CPU time.
        cpu_clock = ~self._process.pid << 3 | 2
        used, began = time.clock_gettime(cpu_clock), time.perf_counter()
        received = sum(person.received for person in people)
        yield
        seconds, used = time.perf_counter() - began, time.clock_gettime(cpu_clock) - used
        pipe.send(None)
        waits = await asyncio.to_thread(pipe.recv)
        for measure, value in {
            "longest wait at another table (ms)": max(waits),
            "median wait at another table (ms)": median(waits),
            "until done (s)": seconds,
            "server CPU (s)": used,
        }.items():
            self.add(f"{what}: {measure}", value)
        if people:
            sent = sum(person.received for person in people) - received
            self.add(f"{what}: KB to each", sent / len(people) / 1000)
            self.add(f"{what}: people dropped", sum(person.lost for person in people))

    def add(self, measure, value):
        self._report.add(measure, f"{self._size:,}", value, quietly=True)


async def _settle(people):
    await asyncio.gather(*(person.ask("ping", "pong") for person in people))


async def _say_a_line_each(people, **where):
    for person in people:
        person.send("chat", text="Good evening, everybody!", **where)
    # The first round ends with every line stored, and the second with every line heard.
    await _settle(people)
    await _settle(people)


async def watchers(stage, size):
    host, people = await arrive(stage.port, "Host"), await crowd_of(size, stage.port)
    view = await start_game(host, "medium")
    async with stage.measuring("all start to watch one table", people):
        await asyncio.gather(*(each.ask("watch", "view", table=view["table"]) for each in people))
        await _settle(people)
    async with stage.measuring("each watcher says a line", people):
        await _say_a_line_each(people)
    async with stage.measuring("the watched game is played with no pauses", people):
        host.eager = True
        host.play(view)
        await host.expect("view", lambda view: view["turn"] >= 100)
        host.eager = False
        await _settle(people)
    async with stage.measuring("all watchers hang up"):
        for person in people:
            person.transport.close()
        while (await host.ask("who", "people"))["people"][3:]:
            await asyncio.sleep(0.1)


async def lobby(stage, size):
    async with stage.measuring("all log in and open the lobby"):
        people = await crowd_of(size, stage.port)
        await asyncio.gather(*(p.ask("list", "tables", follow=True, crowd=True) for p in people))
    async with stage.measuring("each in the lobby says a line", people):
        await _say_a_line_each(people, lobby=True)


async def tournament(stage, size):
    people = await crowd_of(size, stage.port)
    first, *others = people
    async with stage.measuring("a tournament of three games, from entry to podium", people):
        code = await first.ask(
            "open_tournament", "tournament", variant="standard", games=3, target=50
        )
        code = code["tournament"]
        for person in others:
            await person.ask("enter", "tournament", tournament=code)
        for person in people:
            person.eager = True
        first.send("begin", tournament=code)
        await first.expect("tournament", lambda news: news["phase"] == "over")


async def archive(stage, size):
    reader, year = await arrive(stage.port, "Reader"), time.time() - 365 * 86_400
    for what, kind, fields in (
        ("the ladder of all time", "ladder", {}),
        ("the ladder of a year with every game", "ladder", {"since": year}),
        ("the page of who played a quarter", "player", {"name": "P0"}),
        ("a search", "player", {"name": "5", "part": True}),
        ("the history", "history", {}),
        ("the oldest tournaments", "past_tournaments", {"before": 21}),
    ):
        async with stage.measuring(what):
            answers = []
            for _ in range(15):
                began = time.perf_counter()
                await reader.ask(kind, kind, **fields)
                answers.append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(0.1)
        stage.add(f"{what}: median answer (ms)", median(answers))
    async with stage.measuring("--export"):
        command = sys.executable, "-m", "nox_server", "--data", stage.data, "--export"
        export = await asyncio.create_subprocess_exec(*command, Path(stage.data, "games.csv"))
        assert await export.wait() == 0


async def hints(stage, size):
    asker, *hosts = await crowd_of(size + 1, stage.port)
    view = await start_game(asker, "medium")
    await asker.ask("hint", "hint", turn=view["turn"])

    async def keep_playing(host):
        host.eager = True
        while True:
            await start_game(host, *["expert"] * 5, variant="harsh")
            await host.expect("view", lambda view: view["winners"])

    games = [asyncio.create_task(keep_playing(host)) for host in hosts]
    async with stage.measuring("tables of five harsh experts with no pauses"):
        waits, refused = [], 0
        for _ in range(25):
            await asyncio.sleep(0.2)
            began = time.perf_counter()
            try:
                await asker.ask("hint", "hint", turn=view["turn"])
            except RefusalError:
                refused += 1
            waits.append(1000 * (time.perf_counter() - began))
    stage.add("longest wait for a hint (ms)", max(waits))
    stage.add("hints refused, of 25", refused)
    for game in games:
        game.cancel()


SIZES = {
    watchers: (2000, 1000, 100),
    lobby: (1000, 100),
    tournament: (200, 20),
    archive: (100_000, 1000),
    hints: (50, 5),
}


def run(scene, size, report):
    with scratch() as data:
        if scene is archive:
            fill(Path(data), size, date=time.time(), tournaments=size // 50)
        with serving("nox", data, "--pace", 0) as (process, port, _):
            uvloop.run(scene(Stage(report, size, process, port, data), size))


def main():
    scenes = {scene.__name__: scene for scene in SIZES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=scenes, default=list(scenes))
    parser.add_argument("--repeats", type=int, default=REPEATS)
    chosen, report = parser.parse_args(), Report()
    affordable_connections(5000)
    for scene in map(scenes.get, chosen.only):
        for _ in range(chosen.repeats):
            for size in SIZES[scene]:
                run(scene, size, report)
    report.show()


if __name__ == "__main__":
    main()
