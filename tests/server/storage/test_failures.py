import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from nox_server.moderation.orders import Order
from nox_server.settings import StartError
from nox_server.startup.operator_commands import carry_out
from nox_server.storage import database
from nox_server.storage.folder import DATABASE_FILE
from tests.support.archive import fill, spoil


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.05)


def other_program(host):
    return closing(sqlite3.connect(host.data / DATABASE_FILE, isolation_level=None))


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
        for path in host.data.glob(f"{DATABASE_FILE}*"):
            if not path.name.endswith("-shm"):
                shutil.copy(path, small_disk)
    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(2**21))
    with pytest.raises(StartError, match="is full; free some space"):
        await host.start(data=small_disk)
    (small_disk / "filler").unlink()
    await host.start(data=small_disk)
    assert await (await host.player("Bob")).ask("list", "tables")


@pytest.fixture
async def large(host, monkeypatch):
    """Stopped, with a database that counts as too large for a full check."""
    monkeypatch.setattr(database, "_FULL_CHECK_BYTES", 0)
    await host.stop()
    fill(host.data, 2)
    return host


@pytest.mark.parametrize("table", ["server", "tournaments", "players"])
async def test_damage_that_the_start_meets_is_called_damage(large, table):
    spoil(large.data, table)
    if table == "tournaments":
        spoil(large.data, "tournaments_by_code")
    with pytest.raises(StartError, match=r"nox\.sqlite3 is damaged"):
        await large.start()


@pytest.mark.parametrize(
    ("harm", "kind", "fields"),
    [
        ("chat", "chat", {"text": "hello", "lobby": True}),
        ("results", "history", {}),
        ("UPDATE results SET player = NULL, name = CAST(x'ff' AS TEXT)", "history", {}),
        ("UPDATE games SET header = '{'", "record", {"game": 1}),
    ],
)
async def test_damage_that_a_player_meets_is_called_damage(large, caplog, harm, kind, fields):
    if " " in harm:
        with other_program(large) as other:
            other.execute(harm)
    else:
        spoil(large.data, harm)
    await large.start()
    refusal = await (await large.player("Ann")).ask(kind, "error", **fields)
    assert "database is damaged" in refusal["message"]
    assert "database is damaged" in caplog.text


async def test_damage_that_a_command_meets_is_called_damage(large):
    spoil(large.data, "sqlite_autoindex_players_1")
    with pytest.raises(StartError, match="is damaged"):
        carry_out(large.data, Order("ban", "P1"))


async def test_an_sqlite_that_is_too_old_is_named(host, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with pytest.raises(StartError, match=r"needs SQLite 3\.27 or later"):
        await host.start()
