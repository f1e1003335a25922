"""Keep what this version stores and says in tests/releases/, for every later one to be held to."""

import asyncio
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from nox_client.profile.profile import Profile
from nox_protocol import __version__
from nox_server.storage.database import FILE_NAME
from scripts.recording import record_conversation
from tests.support.peer import Peer
from tests.support.process import ServerProcess

PROGRAMS = Path(sys.executable).parent
RELEASE = Path(__file__).parents[1] / "tests" / "releases" / __version__


@contextmanager
def serving(data):
    # Bots never move, so that all that happens follows from what is sent.
    server = ServerProcess(PROGRAMS / "nox-server", data, "--pace", 1e6)
    try:
        yield server.address
    finally:
        server.process.send_signal(signal.SIGTERM)
        server.wait()


def type_as_north(address, *lines):
    subprocess.run(
        [PROGRAMS / "nox-client", str(address), "--name", "North", "--plain"],
        input="".join(f"{line}\n" for line in lines).encode(),
        env={"NOX_PROFILE": str(RELEASE / "profile"), "PATH": os.defpath},
        cwd=RELEASE,
        stdout=subprocess.DEVNULL,
        check=True,
    )


async def begin_an_evening(address):
    """Leaves a finished game, its rematch under way and a waiting table. Returns the tokens."""

    async def arrive(name, token=None):
        peer = await Peer.connect(address)
        await peer.hello(name, token=token)
        return peer

    type_as_north(address, "mute Zoë", "say Who is in?", "open target 60 seats 2")
    (key_file,) = (RELEASE / "profile").glob("keys/*/*.json")
    north = await arrive("North", json.loads(key_file.read_text())["token"])
    east, west = await arrive("Éast"), await arrive("West")
    await east.ask("join", "view", table=north.welcome["table"])
    await north.ask("configure", "view", hints=False)
    north.send("start")
    await asyncio.gather(north.finish(), east.finish())
    type_as_north(address, "export", "rematch", "set target 10 hints on", "say Again!")
    east.send("rematch")
    await east.view_where(lambda view: view["phase"] != "over")
    north = await arrive("North", north.welcome["token"])
    await east.ask("contribute", "view", commitment=east.view["commitment"], randomness="e" * 64)
    await asyncio.gather(*(p.play_until(lambda view: view["turn"] >= 4) for p in (north, east)))
    type_as_north(address)
    await west.ask("create", "view", variant="harsh", seats=4, timer=3600)
    await west.ask("add_bot", "view", level="hard")
    return {peer.welcome["name"]: peer.welcome["token"] for peer in (north, east, west)}


def flags_of(program):
    text = subprocess.check_output([PROGRAMS / program, "--help"], text=True)
    return sorted(set(re.findall(r"--[a-z-]+", text)))


def main():
    if RELEASE.exists():
        raise SystemExit(f"{__version__} is pinned already, and a pin never changes.")
    RELEASE.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as data:
        with serving(data) as address:
            tokens = asyncio.run(begin_an_evening(address))
        with closing(sqlite3.connect(Path(data, FILE_NAME))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copyfile(Path(data, FILE_NAME), RELEASE / FILE_NAME)
        with serving(data) as address:
            steps = asyncio.run(record_conversation(address, tokens))
    lines = (json.dumps(step, ensure_ascii=False, separators=(",", ":")) for step in steps)
    (RELEASE / "conversation.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
    flags = {program: flags_of(program) for program in ("nox-server", "nox-client")}
    (RELEASE / "flags.json").write_text(json.dumps(flags) + "\n")
    Profile(RELEASE / "profile").prefer(light=True)
    next(RELEASE.glob("nox-*.txt")).rename(RELEASE / "game.txt")
    for lock in RELEASE.glob("**/*.lock"):
        lock.unlink()


if __name__ == "__main__":
    main()
