"""An earlier release's own programs, out of the history, meet today's."""

import os
import re
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

from tests.support.peer import Peer
from tests.support.terminal import ENTER, play_by_keys

RELEASED = {"0.1.0": "e0a308c91eb3191962b22eac34b2247eb720edd1"}
PACKAGES = ("protocol", "server", "client")


@pytest.fixture(params=RELEASED)
def older(request, machine):
    """The environment in which the installed commands are those of the release."""
    command = ["git", "archive", RELEASED[request.param], *PACKAGES]
    found = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if found.returncode:
        pytest.skip("this copy of the project lacks its history")
    folder = machine.folder / "release"
    with tarfile.open(fileobj=BytesIO(found.stdout)) as archive:
        archive.extractall(folder, filter="data")
    environment = {"PYTHONPATH": os.pathsep.join(str(folder / each) for each in PACKAGES)}
    for program in ("nox-server", "nox-client"):
        assert request.param in machine.run(program, "--version", **environment).stdout
    return environment


def test_todays_client_says_that_an_older_server_needs_upgrading(machine, older):
    server = machine.server(env=machine.environment(**older))
    assert "older than this client; upgrade it" in machine.run("nox-client", server.address).stderr


def test_an_older_client_and_todays_play_a_whole_game(machine, older):
    server = machine.server()
    ann = machine.client(server.address, "Ann", "--plain")
    ann.wait_for("Press Enter")
    ann.type(f"open target 40{ENTER}quit{ENTER}")
    ann.wait_for_exit()
    ann, bob = machine.client(server.address, "Ann"), machine.client(server.address, "Bob", **older)
    bob.wait_for("Play now: join")
    bob.type(ENTER)
    ann.wait_for("Bob")
    ann.type(ENTER)

    hers, _ = play_by_keys(ann, bob)

    logged = server.wait_for(r"finished and .* won: (.*)\.")[1]
    assert hers == {name: int(total) for name, total in re.findall(r"(\w+) (\d+)", logged)}
    for name, total in hers.items():
        assert re.search(rf"{name}.* {total} ", bob.text)
    ann.wait_for("shuffle ✓")


async def test_no_command_upgrades_the_database_under_an_older_server(machine, older):
    server, data = machine.server(env=machine.environment(**older)), machine.folder / "data"
    ann = await Peer.connect(server.address)
    await ann.hello("Ann")
    refused = machine.run("nox-server", "--data", data, "--seat-code", "Ann")
    assert (refused.returncode, refused.stderr[:30]) == (1, "An older nox-server is running")
    ann.send("create", variant="standard", seats=2, target=10, private=True)
    ann.send("add_bot", level="easy")
    ann.send("start")
    await ann.finish()
    ann.close()
    assert not machine.run("nox-server", "--data", data, "--backup", data / "backup").returncode
    with closing(sqlite3.connect(data / "nox.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
    server.kill()

    code = re.search(r"\w{4}-\w{4}", machine.run(*refused.args).stdout)[0]
    ann = await Peer.connect(machine.server().address)
    await ann.hello("Ann", code=code)
    assert len((await ann.ask("history", "history"))["games"]) == 1
    ann.close()
