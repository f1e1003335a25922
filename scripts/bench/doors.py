"""Measure guests at both doors. Each SSH guest is a real `ssh` in a pseudo-terminal. Linux only."""

import argparse
import asyncio
import os
import random
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from scripts.bench.pages import first_visit, pages_arriving, pages_playing
from scripts.bench.report import REPEATS, Report
from tests.support.openssh import ssh
from tests.support.process import ServerProcess
from tests.support.terminal import ENTER, Terminal

PROGRAMS = Path(sys.executable).parent
_MY_TURN = b"Your turn - Nox"
# A brisk player: a second to look at the table, and then three keys.
_LOOK_SECONDS, _KEY_SECONDS = 1.0, 0.5


class Guest:
    """Its output is searched and not emulated, which would take the cores from the door."""

    def __init__(self, terminal):
        self.heard, self.last_byte = b"", 0.0
        self._terminal, self._more = terminal, asyncio.Event()
        asyncio.get_running_loop().add_reader(terminal, self._read)

    def press(self, key):
        os.write(self._terminal.fileno(), key.encode())

    async def sees(self, *signs):
        async with asyncio.timeout(120):
            while not any(sign in self.heard for sign in signs):
                self._more.clear()
                await self._more.wait()

    def _read(self):
        with suppress(OSError):
            self.heard += os.read(self._terminal.fileno(), 1 << 16)
        self.last_byte = time.perf_counter()
        self._more.set()


@contextmanager
def open_door():
    """The server, and a way to bring a guest or start the client directly."""
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        usual = {"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        usual["PATH"] = os.environ["PATH"]
        server = ServerProcess(PROGRAMS / "nox-server", Path(home, "data"), "--ssh", 0, env=usual)
        stack.callback(server.kill)
        port = server.wait_for(r"ssh -p (\d+)")[1]

        async def arrive(name, *, directly=False):
            client = [PROGRAMS / "nox-client", server.address, "--name", name]
            terminal = Terminal(client if directly else ssh(port, name), usual, controlling=False)
            stack.enter_context(closing(terminal))
            stack.callback(asyncio.get_running_loop().remove_reader, terminal)
            await (guest := Guest(terminal)).sees(b"Play now")
            return guest

        yield server, arrive


async def timed(*arrivals):
    began = time.perf_counter()
    await asyncio.gather(*arrivals)
    took = time.perf_counter() - began
    await asyncio.sleep(0.3)
    return 1000 * took


def memory_of(server):
    family = psutil.Process(server.process.pid).children(recursive=True)
    return sum(each.memory_full_info().pss for each in family) / 1e6


async def arriving(report):
    with open_door() as (server, arrive):
        await timed(arrive("First"), arrive("Second", directly=True))
        alone, directly = [], []
        for number in range(5):
            alone.append(await timed(arrive(f"Guest{number}")))
            directly.append(await timed(arrive(f"Own{number}", directly=True)))
        report.add("wait for the lobby (ms)", "a guest", median(alone))
        report.add("wait for the lobby (ms)", "started directly", median(directly))
        before = memory_of(server)
        together = await timed(*(arrive(f"Crowd{number}") for number in range(30)))
        report.add("until the last has the lobby (ms)", "30 at once", together)
        report.add("until the last has the lobby (ms)", "one alone", median(alone))
        report.add("PSS for each further guest (MB)", "lobby", (memory_of(server) - before) / 30)


async def playing(report, guests=64, seconds=60):
    with open_door() as (server, arrive):
        people, waits = [], []
        while len(people) < guests:
            people += await _seat_four(arrive, len(people))
        players = asyncio.gather(*(_play(each, waits) for each in people))
        await asyncio.wait([players], timeout=5)
        waits.clear()
        psutil.cpu_percent()
        if (await asyncio.wait([players], timeout=seconds))[0]:
            players.result()
        busy = psutil.cpu_percent()
        memory = memory_of(server) / guests
        players.cancel()
        with suppress(asyncio.CancelledError):
            await players
    subject = f"{guests} playing"
    report.add("key to paint, median (ms)", subject, median(waits))
    report.add("key to paint, 99th percentile (ms)", subject, sorted(waits)[len(waits) * 99 // 100])
    report.add("keys timed", subject, len(waits))
    report.add("both cores busy (%)", subject, busy)
    report.add("PSS of the door and all its guests, for each (MB)", subject, memory)


async def _seat_four(arrive, first):
    people = []
    for number in range(first, first + 4):
        people.append(guest := await arrive(f"Guest{number}"))
        # A key that comes as soon as its screen does is taken for one meant for the screen before.
        await asyncio.sleep(_KEY_SECONDS)
        guest.press(ENTER)
        await guest.sees(b"waiting room")
    await asyncio.sleep(_KEY_SECONDS)
    people[0].press(ENTER)
    await people[0].sees(b"Your hand")
    return people


async def _play(guest, waits):
    await asyncio.sleep(random.uniform(0, 2))
    while True:
        await guest.sees(_MY_TURN)
        await asyncio.sleep(_LOOK_SECONDS)
        if b"ROUND OVER" in guest.heard:
            guest.press(" ")
            await asyncio.sleep(_LOOK_SECONDS)
        for key in "2", "\t":
            guest.heard, began = b"", time.perf_counter()
            guest.press(key)
            await guest.sees(b"\x1b")
            await asyncio.sleep(_KEY_SECONDS)
            waits.append(1000 * (guest.last_byte - began))
        guest.heard = b""
        guest.press(ENTER)


def main():
    everything = arriving, playing, first_visit, pages_arriving, pages_playing
    measures = {each.__name__: each for each in everything}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=measures, default=list(measures))
    parser.add_argument("--repeats", type=int, default=REPEATS)
    chosen, report = parser.parse_args(), Report()
    for name in chosen.only:
        for _ in range(chosen.repeats):
            asyncio.run(measures[name](report))
    report.show()


if __name__ == "__main__":
    main()
