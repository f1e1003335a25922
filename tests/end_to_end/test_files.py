"""The client's own files, damaged or on a disk that takes no more."""

import os
import signal
import subprocess
import sys

import pytest

from nox_client.profile.profile import Profile
from nox_client.replay.exporting import export
from tests.support.records import random_record


@pytest.fixture
def server(machine):
    return machine.server()


@pytest.fixture
def read_only(machine):
    """The prefix that runs a command with its home unwritable, even for root."""
    home = machine.folder / "home"
    home.mkdir(exist_ok=True)
    script = f'mount --bind -o ro {home} {home} && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    if os.uname().sysname != "Linux" or subprocess.run([*prefix, "true"], check=False).returncode:
        pytest.skip("needs a mount namespace")
    return prefix


@pytest.mark.parametrize("plain", [True, False])
def test_damaged_preferences_are_named_and_kept(machine, server, plain):
    machine.run("nox-client", server.address, "--name", "Ann", input="mute Bob\n")
    (path,) = machine.folder.glob("home/**/people/*.json")
    path.write_text(damaged := path.read_text().replace("]", "],"))
    ann = machine.terminal("nox-client", server.address, "--name", "Ann", *["--plain"] * plain)
    ann.wait_for("Press Enter" if plain else "Play now")
    ann.type("mute Cy\rquit\r" if plain else "dq")
    assert ann.wait_for_exit() == 0
    assert f"{path} cannot be read (JSON is malformed" in ann.output.decode()
    assert path.read_text() == damaged


def test_an_unwritable_profile_warns_of_the_key_only_if_it_is_not_there(machine, server, read_only):
    def said(name, *prefix):
        return machine.run(*prefix, "nox-client", server.address, "--name", name).stdout

    said("Ann")
    assert "Welcome to Nox, Ann.\nThis visit cannot be saved" in said("Ann", *read_only)
    assert "Your key cannot be saved" in said("Bob", *read_only)


def test_solo_with_an_unwritable_profile_advises_what_the_client_has(machine, read_only):
    result = machine.run(*read_only, "nox-client", "--solo")
    assert (result.returncode, "--data" in result.stderr) == (1, False)
    assert "Read-only file system); make it writable, or set NOX_PROFILE" in result.stderr


def test_an_export_that_does_not_fit_leaves_no_file(machine):
    game, folder = export(random_record(), machine.folder), machine.folder / "full"
    folder.mkdir()
    script = f"cd {folder} && ulimit -f 1 && exec nox-client --replay {game}"
    assert "cannot be saved in" in machine.run("sh", "-c", script, input="export\n").stdout
    assert list(folder.iterdir()) == []


def test_an_answer_that_does_not_fit_is_told_and_damages_nothing(machine):
    def stored():
        return {path: path.read_bytes() for path in machine.folder.glob("home/**/puzzles/*")}

    # One of them is in the hand.
    cards = "".join(f"{card}\n" for card in range(1, 16))
    machine.run("nox-client", "--puzzles", input=cards)
    assert len(before := stored()) == 1
    full = machine.run("sh", "-c", "ulimit -f 0 && exec nox-client --puzzles", input=cards)
    assert "Your puzzle progress cannot be saved in" in full.stdout
    assert stored() == before


def test_the_next_client_clears_up_after_one_that_was_killed_as_it_wrote(tmp_path):
    program = """
import os, signal
from nox_client.profile.profile import Key, Profile
os.fsync = lambda _: signal.raise_signal(signal.SIGKILL)
Profile.of_this_user().save_key("server", Key("Ann", "token"))
"""
    environment = os.environ | {"NOX_PROFILE": str(tmp_path)}
    killed = subprocess.run([sys.executable, "-c", program], env=environment, check=False)
    assert (killed.returncode, len(list(tmp_path.rglob("*.tmp")))) == (-signal.SIGKILL, 1)
    Profile(tmp_path).prefer(light=True)
    assert list(tmp_path.rglob("*.tmp")) == []
