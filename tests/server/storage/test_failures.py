import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest

from nox_server.settings import StartError
from nox_server.storage import database
from nox_server.storage.database import FILE_NAME


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.05)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk]).returncode:
        pytest.skip("mounting a small disk needs Linux and root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def other_program(host):
    return closing(sqlite3.connect(host.data / FILE_NAME, isolation_level=None))


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_locked_database_is_called_locked(host, journal):
    token = (await host.player("Ann")).welcome["token"]
    await host.stop()
    with other_program(host) as other:
        other.execute(f"PRAGMA journal_mode = {journal}")
        other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StartError, match="is locked by another program"):
            await host.start()
    await host.start()
    assert (await host.player("Ann", token=token)).welcome["token"] == token


async def test_a_lock_during_play_is_not_blamed_on_the_disk(host):
    ann = await host.player("Ann")
    await ann.ask("recall", "recent_chat")
    with other_program(host) as other:
        other.execute("BEGIN IMMEDIATE")
        refusal = await ann.ask("create", "error", variant="harsh", seats=2)
    assert refusal["code"] == "not_saved"
    assert "holds its database" in refusal["message"]


@pytest.mark.parametrize("before", ["nothing", "a clean stop", "a crash"])
async def test_a_full_disk_is_called_full(host, small_disk, before):
    await host.player("Ann")
    if before != "a crash":
        await host.stop()
    if before != "nothing":
        for path in host.data.glob(f"{FILE_NAME}*"):
            if not path.name.endswith("-shm"):
                shutil.copy(path, small_disk)
    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(2**21))
    with pytest.raises(StartError, match="is full; free some space"):
        await host.start(data=small_disk)
    (small_disk / "filler").unlink()
    await host.start(data=small_disk)
    assert await (await host.player("Bob")).ask("list", "tables")
