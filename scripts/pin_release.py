"""Keep what this version stores and says in tests/releases/, for every later one to be held to."""

import asyncio
import json
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from nox_client.profile.profile import Profile
from nox_protocol import __version__
from nox_server.storage.folder import DATABASE_FILE
from scripts.pinned_scenes import (
    PROGRAMS,
    begin_a_tournament,
    begin_an_evening,
    play_alone,
    visit_the_page,
)
from scripts.recording import record_conversation
from tests.support.process import ServerProcess

RELEASE = Path(__file__).parents[1] / "tests" / "releases" / __version__


@contextmanager
def serving(data, *flags, pace=1e6):
    """By default bots never move, so that all that happens follows from what is sent."""
    server = ServerProcess(PROGRAMS / "nox-server", data, "--pace", pace, *flags)
    try:
        yield server
    finally:
        server.process.send_signal(signal.SIGTERM)
        server.wait()


def copy_database(data, folder):
    with closing(sqlite3.connect(Path(data, DATABASE_FILE))) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    folder.mkdir(exist_ok=True)
    shutil.copyfile(Path(data, DATABASE_FILE), folder / DATABASE_FILE)


def write_json(name, *values):
    lines = (json.dumps(value, ensure_ascii=False, separators=(",", ":")) for value in values)
    (RELEASE / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def flags_of(program):
    text = subprocess.check_output([PROGRAMS / program, "--help"], text=True)
    return sorted(set(re.findall(r"--[a-z-]+", text)))


def main():
    if RELEASE.exists():
        raise SystemExit(f"{__version__} is pinned already, and a pin never changes.")
    RELEASE.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as data:
        with serving(data) as server:
            tokens = asyncio.run(begin_an_evening(server.address, RELEASE))
        copy_database(data, RELEASE)
        with serving(data) as server:
            steps = asyncio.run(record_conversation(server.address, tokens))
        write_json("conversation.jsonl", *steps)
    with tempfile.TemporaryDirectory() as data:
        with serving(data, pace=0) as server:
            write_json("tournament.json", asyncio.run(begin_a_tournament(server.address, data)))
        copy_database(data, RELEASE / "tournament")
    with tempfile.TemporaryDirectory() as data, serving(data, "--web", 0) as server:
        guest = asyncio.run(visit_the_page(server.wait_for(r"opens (http\S+)/")[1]))
        write_json("backup.json", guest | {"certificate": server.wait_for(r"-256 is (\w+)")[1]})
        (backup := RELEASE / "backup" / DATABASE_FILE).parent.mkdir()
        subprocess.run([PROGRAMS / "nox-server", "--data", data, "--backup", backup], check=True)
    write_json("alone.json", asyncio.run(play_alone(RELEASE / "alone")))
    write_json(
        "flags.json", {each: flags_of(each) for each in ("nox-server", "nox-client", "nox-arena")}
    )
    Profile(RELEASE / "profile").prefer(light=True)
    next(RELEASE.glob("nox-*.txt")).rename(RELEASE / "game.txt")
    for lock in RELEASE.glob("**/*.lock"):
        lock.unlink()


if __name__ == "__main__":
    main()
