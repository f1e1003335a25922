import sqlite3
import stat
from contextlib import closing

import pytest

from nox_server.settings import StartError
from nox_server.storage import schema
from nox_server.storage.database import open_database
from nox_server.storage.folder import DATABASE_FILE
from nox_server.storage.store import commit_together
from tests.support.world import World


def change(host, query):
    with closing(sqlite3.connect(host.data / DATABASE_FILE, isolation_level=None)) as database:
        database.execute(query)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob(f"{DATABASE_FILE}*")}


async def test_the_data_is_private_durable_and_versioned(host):
    await host.table("Ann", bots=["easy"])
    assert not any(
        stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (host.data, *host.data.iterdir())
    )
    with closing(open_database(host.data)) as database:
        pragmas = ("journal_mode", "synchronous", "user_version")
        values = [database.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas]
    assert values == ["wal", 2, len(schema.MIGRATIONS)]


async def test_one_unreadable_game_does_not_stop_the_others(host, caplog):
    people = [(await host.table(f"P{number}", bots=["easy"]))[0] for number in range(4)]
    await host.stop()
    change(host, "UPDATE games SET header = CAST(x'ff7b' AS TEXT) WHERE id = 1")
    change(host, "UPDATE games SET moves = x'09ff' WHERE id = 2")
    change(host, "UPDATE games SET moves = x'00' WHERE id = 3")
    await host.start()
    assert list(host.server.lobby.tables) == [people[3].view["table"]]
    assert caplog.text.count("cannot be read and is left as it is") == 3


def overwrite_a_page(path):
    data = bytearray(path.read_bytes())
    data[4096 * 2 : 4096 * 9] = b"\xab" * 4096 * 7
    path.write_bytes(data)


DAMAGE = {
    "not SQLite": lambda host, path: path.write_bytes(b"Dear diary," * 500),
    "cut short": lambda host, path: path.write_bytes(path.read_bytes()[:6000]),
    "overwritten": lambda host, path: overwrite_a_page(path),
    "another program's": lambda host, path: change(host, "PRAGMA application_id = 7"),
    "newer": lambda host, path: change(host, "PRAGMA user_version = 99"),
}


@pytest.mark.parametrize("kind", DAMAGE)
async def test_a_database_that_cannot_be_used_is_named_and_left_untouched(host, kind):
    await host.table("Ann", bots=["easy"])
    await host.stop()
    DAMAGE[kind](host, host.data / DATABASE_FILE)
    before = contents(host.data)
    with pytest.raises(StartError, match="from a newer" if kind == "newer" else "is damaged"):
        await host.start()
    assert contents(host.data) == before


def test_a_migration_is_applied_once_and_whole_or_not_at_all(tmp_path):
    good, bad = "CREATE TABLE notes (text)", "CREATE TABLE half (done); DROP TABLE missing"
    with closing(open_database(tmp_path)) as database:
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(database, [*schema.MIGRATIONS, good, bad])
        schema.migrate(database, [*schema.MIGRATIONS, good])
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        assert schema.version(database) == len(schema.MIGRATIONS) + 1
    assert tables & {"notes", "half"} == {"notes"}


def test_a_job_with_a_bug_does_not_take_its_group_with_it(tmp_path):
    def insert(database):
        return database.execute("INSERT INTO server VALUES ('x')").rowcount

    with closing(open_database(tmp_path)) as database:
        first, broken, last = commit_together(database, [insert, lambda db: insert(db) / 0, insert])
        assert (first, broken.code, last) == (1, "server_error", 1)
        assert database.execute("SELECT count(*) FROM server").fetchone() == (2,)


def test_on_a_full_disk_people_still_get_back_in_and_bots_try_again():
    world = World()
    (ann,) = world.table("Ann", bots=["easy"])
    turn = ann.play_until(lambda view: view["active"] == 1)["turn"]
    world.database.fault = "database or disk is full"
    assert ann.come_back()["type"] == "welcome"
    world.wait(10)
    assert (set(ann.errors()), ann.view["turn"]) == ({"not_saved"}, turn)
    world.database.fault = None
    world.wait(3)
    assert ann.view["turn"] == turn + 1
