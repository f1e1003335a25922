"""Measure the client in a real pseudo-terminal, beside a Textual app with one label."""

import argparse
import asyncio
import os
import select
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import fmean, median

import psutil

from nox_protocol.wire.codec import decode_event
from nox_server.bots.simple import medium
from scripts.bench.report import Report
from tests.support.peer import Peer
from tests.support.process import ServerProcess
from tests.support.terminal import ENTER, RIGHT, Terminal, play_by_keys, start_against_a_bot

PROGRAMS = Path(sys.executable).parent
BARE = [sys.executable, Path(__file__).with_name("bare_app.py")]
_QUIET_SECONDS = 0.06


@contextmanager
def stage(**environment):
    """A server, and a way to start the client or another command in a terminal."""
    with tempfile.TemporaryDirectory() as home:
        server = ServerProcess(PROGRAMS / "nox-server", Path(home, "data"))
        usual = {"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"} | environment
        client = [PROGRAMS / "nox-client", server.address, "--name", "North"]
        try:
            yield (
                server,
                lambda command=client: closing(Terminal(command, usual, controlling=False)),
            )
        finally:
            server.kill()


def paint(terminal, began, first_wait=5):
    """Seconds until the last byte of the next burst, and its size. It is emulated afterwards."""
    data, ended, wait = b"", began, first_wait
    while select.select([terminal], [], [], wait)[0]:
        data += os.read(terminal.fileno(), 1 << 16)
        ended, wait = time.perf_counter(), _QUIET_SECONDS
    terminal.take(data)
    return ended - began, len(data)


def press(terminal, key):
    began = time.perf_counter()
    os.write(terminal.fileno(), key.encode())
    return paint(terminal, began)


def launch(report):
    with stage() as (_, start):
        for _ in range(3):
            for subject, command, sign in (
                ("nox", (), b"Play now"),
                ("bare app", [BARE], b"ready"),
            ):
                began, seen = time.perf_counter(), b""
                with start(*command) as terminal:
                    while sign not in seen:
                        seen += os.read(terminal.fileno(), 1 << 16)
                    report.add(
                        "from launch to usable (ms)", subject, 1000 * (time.perf_counter() - began)
                    )


def six_players(report):
    for colours, environment in (("256 colours", {}), ("true colour", {"COLORTERM": "truecolor"})):
        with stage(**environment) as (server, start), start() as terminal, start(BARE) as bare:
            moves, keys = asyncio.run(_play_among_five(server, terminal))
            bare.wait_for("ready")
            report.add("from a key to its paint (ms)", "nox", 1000 * median(t for t, _ in keys))
            bare_times = [press(bare, "x")[0] for _ in range(20)]
            report.add("from a key to its paint (ms)", "bare app", 1000 * median(bare_times))
        report.add("bytes for an opponent's move", colours, fmean(moves))
        report.add("bytes for moving the cursor", colours, fmean(size for _, size in keys))


async def _play_among_five(server, terminal, turns=54):
    terminal.wait_for("Play now")
    terminal.type(ENTER)
    code = terminal.wait_for(r"Table (\w+)")[1]
    peers, random, moves, keys = (
        [await Peer.connect(server.address) for _ in range(5)],
        Random(0),
        [],
        [],
    )
    for number, peer in enumerate(peers):
        await peer.hello(f"Player {number + 2}")
        await peer.ask("join", "view", table=code)
    terminal.wait_for("6 of 6")
    terminal.type(ENTER)
    terminal.wait_for("Your hand")
    for turn in range(turns):
        for peer in peers:
            await peer.catch_up()
            view = await peer.view_where(
                lambda v, turn=turn: (v["turn"], v["phase"]) == (turn, "playing")
            )
        if "Press Space" in terminal.text:
            press(terminal, " ")
        if view["active"] == 0:
            press(terminal, "1")
            keys += [press(terminal, RIGHT) for _ in range(5)]
            press(terminal, ENTER)
            continue
        mover = peers[view["active"] - 1]
        move = medium(decode_event(mover.view).position(), random)
        mover.send("play", turn=turn, card=move.card, seat=move.seat, onto=move.onto)
        moves.append(paint(terminal, 0)[1])
    return moves, keys


def idle(report, seconds=12):
    with stage() as (_, start), start() as terminal:
        start_against_a_bot(terminal, bots=5)
        paint(terminal, 0, first_wait=1)
        process = psutil.Process(terminal.process.pid)
        before = sum(process.cpu_times()[:2])
        report.add("bytes written while idle", "nox", paint(terminal, 0, first_wait=seconds)[1])
        used = sum(process.cpu_times()[:2]) - before
        report.add("idle CPU (% of a core)", "nox", 100 * used / seconds)


def memory(report):
    with stage() as (_, start), start() as terminal:
        sizes = []
        for _ in range(50):
            play_by_keys(start_against_a_bot(terminal))
            terminal.type("q")
            terminal.wait_for("Play now")
            sizes.append(psutil.Process(terminal.process.pid).memory_info().rss / 1e6)
    report.add("memory (MB)", "after 50 games", sizes[49])
    report.add("memory (MB)", "after 5 games", sizes[4])


def main():
    measures = {each.__name__: each for each in (launch, six_players, idle, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=measures, default=list(measures))
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    report = Report()
    for name in chosen.only:
        # Memory is not a time, and fifty games take minutes.
        for _ in range(1 if name == "memory" else chosen.repeats):
            measures[name](report)
    report.show()


if __name__ == "__main__":
    main()
