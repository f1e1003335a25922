"""Measure the server beside boardgame.io, Colyseus and a bare asyncio floor, all with TLS."""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import msgpack
import psutil

from nox_protocol.game.move import Move
from nox_server.net.certificate import load_web_certificate
from nox_server.net.descriptors import affordable_connections
from nox_server.settings import CERTIFICATE_FILE, WEB_CERTIFICATE_FILE
from scripts.bench import load
from scripts.bench.report import REPEATS, Report
from tests.support.archive import fill
from tests.support.positions import new_game
from tests.support.views import frames_for

HERE, ROOT = Path(__file__).parent, Path(__file__).parents[2]
PEERS = ROOT / ".cache" / "peers"
SERVERS = ("nox", "floor", "boardgame", "colyseus")
KEY = PEERS / WEB_CERTIFICATE_FILE
"""Every server's key and certificate."""
# Compiling on every start would add to the time and the memory.
ENVIRONMENT = os.environ | {"NODE_ENV": "production", "PYTHONDONTWRITEBYTECODE": ""}
ENVIRONMENT["NODE_EXTRA_CA_CERTS"] = str(KEY)


def scratch():
    # Inside the checkout, because a temporary folder may be in memory, where a sync is free.
    PEERS.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=PEERS.parent)


@contextmanager
def started(*command):
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, text=True, env=ENVIRONMENT
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(server, data=None, *flags):
    with scratch() as folder:
        frames = Path(folder, "frames")
        frames.write_bytes(msgpack.packb(typical_frames()))
        load_web_certificate(PEERS, ["127.0.0.1"])
        shutil.copy(KEY, Path(data or folder, CERTIFICATE_FILE))
        nox = Path(sys.executable).with_name("nox-server")
        command = {
            "nox": [nox, "--host", "127.0.0.1", "--port", 0, "--data", data or folder, *flags],
            "floor": [sys.executable, HERE / "floor.py", frames, KEY],
        }.get(server, ["node", PEERS / f"{server}.js", KEY])
        launched = time.perf_counter()
        with started(*command) as process:
            line = next(line for line in process.stdout if "listening on" in line)
            # A log that nobody read would fill its pipe.
            threading.Thread(target=process.stdout.read, daemon=True).start()
            yield (
                psutil.Process(process.pid),
                int(line.rpartition(":")[2]),
                time.perf_counter() - launched,
            )


def typical_frames():
    game = new_game(4)
    while len(game.rounds) < 2 or game.turn < game.ending_turn + 10:
        game = game.play(Move(game.round.hands[game.round.active][0], game.round.active))
    frames = frames_for(game, names=[f"P100.{seat}" for seat in range(4)])
    return [frames[seat] for seat in range(4)]


def under_load(server, tables, interval, warm_up, seconds):
    script = (
        [sys.executable, "-m", "scripts.bench.load"]
        if server in SERVERS[:2]
        else ["node", PEERS / "load.js"]
    )
    with serving(server) as (process, port, _):
        time.sleep(0.5)
        idle = process.memory_info().rss
        with started(*script, server, port, tables, interval, warm_up, seconds) as players:
            next(line for line in players.stdout if line == "measuring\n")
            before = sum(process.cpu_times()[:2])
            result = json.loads(players.stdout.readline())
            cpu, loaded = sum(process.cpu_times()[:2]) - before, process.memory_info().rss
    return result | {"cpu": 1e6 * cpu / result["moves"], "idle": idle / 1e6, "loaded": loaded / 1e6}


def busy(report, servers):
    for server in servers:
        run = under_load(server, 250, 0, 1.5, 3)
        report.add("CPU for a move, 250 busy tables (µs)", server, run["cpu"])


def paced(report, servers):
    latency = "99th percentile from move to last view, 250 tables at a move a second (ms)"
    for server in servers:
        run = under_load(server, 250, 1, 2, 6)
        report.add(latency, server, run["p99"])
        report.add("CPU for a move at that pace (µs)", server, run["cpu"])
        report.add("memory when idle (MB)", server, run["idle"])
        report.add("memory for each of 250 tables (KB)", server, (run["loaded"] - run["idle"]) * 4)
    report.add(latency, "one disk sync", disk_sync())


def disk_sync():
    times = []
    with scratch() as folder, Path(folder, "log").open("wb", buffering=0) as file:
        for _ in range(500):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
            time.sleep(0.002)
    return 1000 * sorted(times)[len(times) * 99 // 100]


def crowded(report, _):
    many, few = (under_load("nox", tables, 2, 2, 6) for tables in (2500, 250))
    for tables, run in (("2,500 tables", many), ("250 tables", few)):
        report.add("CPU for a move, at a move every two seconds (µs)", tables, run["cpu"])
    report.add("connections dropped", "2,500 tables", many["dropped"])
    report.add("moves a second", "2,500 tables", many["moves"] / 6)
    report.add("memory for each further table (KB)", "nox", (many["loaded"] - few["loaded"]) / 2.25)


def start_up(report, _):
    with scratch() as full, scratch() as empty:
        fill(Path(full), 100_000)
        fill(Path(empty), 0)
        for _ in range(3):
            for subject, data in (("100,000 games", full), ("none", empty)):
                with serving("nox", data) as (_, _, seconds):
                    report.add("time until listening (ms)", subject, 1000 * seconds)


def lobby(report, _):
    for standing in (500, 10):
        with serving("nox") as (_, port, _):
            sent = asyncio.run(lobby_traffic(port, standing))
        report.add("bytes to each of 1,000 in the lobby for a change", f"{standing} tables", sent)


async def lobby_traffic(port, standing, changes=40):
    affordable_connections(2000)

    async def arrive(number):
        player = await load.connect(port)
        await player.ask("hello", "welcome", protocol=1, name=f"P{number}")
        if number < standing:
            await player.ask("create", "view", variant="standard", seats=4)
        return player

    *people, restless = (await asyncio.gather(*map(arrive, range(standing + 1001))))[standing:]
    await asyncio.gather(*(person.ask("list", "tables", follow=True) for person in people))
    before = sum(person.received for person in people)
    for _ in range(changes // 2):
        await restless.ask("create", "view", variant="standard", seats=4)
        await restless.ask("leave", "left")
    await asyncio.gather(*(person.ask("ping", "pong") for person in people))
    return (sum(person.received for person in people) - before) / len(people) / changes


def main():
    measures = {each.__name__: each for each in (busy, paced, crowded, start_up, lobby)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=measures, default=list(measures))
    parser.add_argument("--servers", nargs="+", choices=SERVERS, default=SERVERS)
    parser.add_argument("--repeats", type=int, default=REPEATS)
    chosen = parser.parse_args()
    if set(chosen.servers) & set(SERVERS[2:]):
        shutil.copytree(HERE / "peers", PEERS, dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent"], cwd=PEERS, check=True)
    report = Report()
    for name in chosen.only:
        for _ in range(chosen.repeats):
            measures[name](report, chosen.servers)
    report.show()


if __name__ == "__main__":
    main()
