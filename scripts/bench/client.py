"""Measure the client in a real pseudo-terminal, beside a Textual app with one label."""

import argparse
import asyncio
import os
import select
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, median

import psutil

from nox_client.tui.playfield.motion import LONGEST_SECONDS
from nox_protocol.wire.codec import decode_event
from nox_server.bots.simple import medium
from scripts.bench.report import REPEATS, Report
from tests.support.peer import Peer
from tests.support.process import ServerProcess
from tests.support.terminal import DOWN, ENTER, RIGHT, Terminal, play_by_keys, start_against_a_bot

PROGRAMS = Path(sys.executable).parent
BARE = [sys.executable, Path(__file__).with_name("bare_app.py")]
_QUIET_SECONDS = 0.06
_COLOURS = {"256 colours": {}, "true colour": {"COLORTERM": "truecolor"}}
# One turn's keys.
_KEYS = {
    "picking a card": ["2", "3", "1"],
    "choosing a place": ["b", RIGHT, DOWN, "\t", "\t"],
}


@contextmanager
def stage(size=(80, 24), **environment):
    """A server, and a way to start the client or another command in a terminal."""
    with tempfile.TemporaryDirectory() as home:
        server = ServerProcess(PROGRAMS / "nox-server", Path(home, "data"))
        usual = {"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"} | environment
        client = [PROGRAMS / "nox-client", server.address, "--name", "North"]
        try:
            yield (
                server,
                lambda command=client: closing(Terminal(command, usual, size, controlling=False)),
            )
        finally:
            server.kill()


def paint(terminal, began, first_wait=5, quiet=_QUIET_SECONDS):
    """Seconds until the last byte of the next burst, and its size. It is emulated afterwards."""
    data, ended, wait = b"", began, first_wait
    while select.select([terminal], [], [], wait)[0]:
        data += os.read(terminal.fileno(), 1 << 16)
        ended, wait = time.perf_counter(), quiet
    terminal.take(data)
    return ended - began, len(data)


def press(terminal, key):
    """Milliseconds until it is painted, milliseconds of CPU, and bytes."""
    # Linux's clock for another process's CPU time. psutil counts only in hundredths of a second.
    cpu_clock = ~terminal.process.pid << 3 | 2
    used, began = time.clock_gettime(cpu_clock), time.perf_counter()
    os.write(terminal.fileno(), key.encode())
    seconds, size = paint(terminal, began)
    assert size, f"{key!r} changed nothing:\n{terminal.text}"
    return 1000 * seconds, 1000 * (time.clock_gettime(cpu_clock) - used), size


def launch(report):
    with stage() as (_, start):
        waits = [(_launch(start, b"Play now"), _launch(start, b"ready", BARE)) for _ in range(3)]
    for subject, own in zip(("nox", "bare app"), zip(*waits, strict=True), strict=True):
        report.add("from launch to usable (ms)", subject, median(own))


def _launch(start, sign, *command):
    began, seen = time.perf_counter(), b""
    with start(*command) as terminal:
        while sign not in seen:
            seen += os.read(terminal.fileno(), 1 << 16)
        return 1000 * (time.perf_counter() - began)


def keys(report):
    for size in (80, 24), (200, 55):
        with stage(size) as (server, start), start() as terminal, start(BARE) as bare:
            bare.wait_for("ready")
            pairs = asyncio.run(_press_in_turn(server, terminal, bare))
        for kind in "any key", *_KEYS:
            measure = f"{kind} at {size[0]}x{size[1]}"
            ours, bares = zip(*(p for each, p in pairs if kind in (each, "any key")), strict=True)
            for subject, presses in ("nox", ours), ("bare app", bares):
                milliseconds, cpu, written = map(median, zip(*presses, strict=True))
                report.add(f"{measure}, until painted (ms)", subject, milliseconds)
                report.add(f"{measure}, CPU (ms)", subject, cpu)
                if subject == "nox":
                    report.add(f"{measure}, bytes", subject, written)


async def _press_in_turn(server, terminal, bare):
    pairs = []
    async for move in _turns_among_five(server, terminal):
        if move is not None:
            move()
            paint(terminal, 0)
            continue
        paint(terminal, 0, first_wait=LONGEST_SECONDS, quiet=LONGEST_SECONDS)
        for kind, some in _KEYS.items():
            pairs += [(kind, (press(terminal, key), press(bare, "x"))) for key in some]
        press(terminal, ENTER)
    return pairs


def moves(report):
    motions = {"with motion": {}, "without motion": {"TEXTUAL_ANIMATIONS": "none"}}
    for motion, colours in product(motions, _COLOURS):
        with stage(**motions[motion], **_COLOURS[colours]) as (server, start), start() as terminal:
            # A move is set in motion only if the one before it has had time to end.
            quiet = 0.15 if motions[motion] else LONGEST_SECONDS + 0.05
            within, endings = asyncio.run(_watch_moves(server, terminal, quiet))
        measure = f"bytes for an opponent's move {motion}"
        report.add(f"{measure}, mean", colours, fmean(within + endings))
        report.add(f"{measure}, most within a round", colours, max(within))
        report.add(f"{measure}, with the round's summary", colours, median(endings))


async def _watch_moves(server, terminal, quiet):
    within, endings = [], []
    async for move in _turns_among_five(server, terminal):
        if move is None:
            press(terminal, "1")
            terminal.type(ENTER)
            paint(terminal, 0, quiet=quiet)
        else:
            move()
            size = paint(terminal, 0, quiet=quiet)[1]
            (endings if "ROUND OVER" in terminal.text else within).append(size)
    return within, endings


async def _turns_among_five(server, terminal, turns=54):
    """For each turn a function that makes the opponent's move, or None if it is the client's."""
    terminal.wait_for("Play now")
    terminal.type(ENTER)
    code = terminal.wait_for(r"Table (\w+)")[1]
    peers, random = [await Peer.connect(server.address) for _ in range(5)], Random(0)
    for number, peer in enumerate(peers):
        await peer.hello(f"Player {number + 2}")
        await peer.ask("join", "view", table=code)
    terminal.wait_for("6 of 6")
    terminal.type(ENTER)
    terminal.wait_for("Your hand")
    paint(terminal, 0, first_wait=0.5)
    for turn in range(turns):
        for peer in peers:
            await peer.catch_up()
            view = await peer.view_where(
                lambda v, turn=turn: (v["turn"], v["phase"]) == (turn, "playing")
            )
        if "ROUND OVER" in terminal.text:
            press(terminal, " ")
        if view["active"] == 0:
            yield None
            continue
        mover = peers[view["active"] - 1]
        move = medium(decode_event(mover.view).position(), random)
        yield partial(mover.send, "play", turn=turn, card=move.card, seat=move.seat, onto=move.onto)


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
    measures = {each.__name__: each for each in (launch, keys, moves, idle, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=measures, default=list(measures))
    parser.add_argument("--repeats", type=int, default=REPEATS)
    chosen = parser.parse_args()
    report = Report()
    for name in chosen.only:
        # Memory is not a time, and fifty games take minutes.
        for _ in range(1 if name == "memory" else chosen.repeats):
            measures[name](report)
    report.show()


if __name__ == "__main__":
    main()
