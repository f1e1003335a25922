import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from nox_server.settings import StartError
from nox_server.startup.data import own_database
from nox_server.startup.operator_commands import back_up
from nox_server.storage.folder import DATABASE_FILE, KEY_FILES, OWN_FILES
from tests.support.archive import fill, spoil

OLDEST = Path(__file__).parents[2] / "releases" / "0.1.0" / DATABASE_FILE


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data"
    with own_database(folder):
        pass
    fill(folder, 4)
    for name in KEY_FILES:
        (folder / name).write_text(f"the key {name}")
    return folder


@pytest.fixture
def backup(data, tmp_path):
    back_up(data, tmp_path / "backup")
    return tmp_path / "backup"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def put_into_a_new_folder(backup):
    folder = backup.with_name(f"from {backup.name}")
    folder.mkdir()
    shutil.copyfile(backup, folder / DATABASE_FILE)
    return folder


def test_every_key_comes_back_once_and_a_different_one_is_kept(backup):
    folder = put_into_a_new_folder(backup)
    (folder / "tls.pem").write_text("another")
    with own_database(folder) as database:
        assert database.execute("SELECT count(*) FROM games").fetchone() == (4,)
    for name in KEY_FILES:
        assert (folder / name).read_text() == f"the key {name}"
    assert (folder / "tls.pem.replaced").read_text() == "another"
    assert {path.stat().st_mode & 0o777 for path in folder.iterdir()} == {0o600}
    (folder / "tls.pem").unlink()
    with own_database(folder):
        assert not (folder / "tls.pem").exists()


def test_a_backup_that_no_server_has_started_on_keeps_its_keys_in_the_next(backup):
    back_up(put_into_a_new_folder(backup), again := backup.with_name("again"))
    with own_database(folder := put_into_a_new_folder(again)):
        assert set(KEY_FILES) <= set(files(folder))


def test_a_backup_of_a_later_format_is_refused(backup):
    with closing(sqlite3.connect(backup, isolation_level=None)) as database:
        database.execute("UPDATE backup SET format = format + 1")
    folder = put_into_a_new_folder(backup)
    with pytest.raises(StartError, match="backup from a newer"), own_database(folder):
        pass


def test_the_log_of_a_killed_server_is_not_mixed_into_a_backup(data, backup):
    folder = put_into_a_new_folder(backup)
    with own_database(data) as database:
        database.execute("DELETE FROM games")
        shutil.copy(data / f"{DATABASE_FILE}-wal", folder)
    with pytest.raises(StartError, match="-wal is left from"), own_database(folder):
        pass
    assert (folder / DATABASE_FILE).read_bytes() == backup.read_bytes()


def test_an_older_database_is_copied_and_not_upgraded(tmp_path):
    shutil.copy(OLDEST, tmp_path)
    back_up(tmp_path, tmp_path / "backup")
    assert (tmp_path / DATABASE_FILE).read_bytes() == OLDEST.read_bytes()
    with closing(sqlite3.connect(tmp_path / "backup")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize("name", [*OWN_FILES, DATABASE_FILE.upper()])
def test_no_servers_own_file_is_overwritten(data, tmp_path, name):
    other = shutil.copytree(data, tmp_path / "other")
    (tmp_path / "link").symlink_to(data / name)
    for target in (data / name, other / name, tmp_path / "link"):
        with pytest.raises(StartError, match="a server's own files"):
            back_up(data, target)
    assert files(other).items() <= files(data).items()


@pytest.mark.parametrize(
    ("target", "cause"),
    [("data", "is not a file"), ("pipe", "is not a file"), ("missing/backup", "No such file")],
)
def test_a_target_that_cannot_be_written_is_named(data, tmp_path, target, cause):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(StartError, match=cause):
        back_up(data, tmp_path / target)


@pytest.mark.parametrize("name", ["it's 100% ?#.db", os.fsdecode(b"caf\xe9")])
def test_any_name_will_do(data, backup, name):
    back_up(data, backup.with_name(name))
    assert backup.with_name(name).read_bytes() == backup.read_bytes()


@pytest.mark.parametrize("part", ["results", "open_finishes", "everything"])
def test_a_bad_database_does_not_replace_a_good_backup(data, backup, monkeypatch, part):
    monkeypatch.setattr("nox_server.storage.database._FULL_CHECK_BYTES", 0)
    (data / DATABASE_FILE).write_bytes(b"") if part == "everything" else spoil(data, part)
    before = files(backup.parent)
    with pytest.raises(StartError, match=r"nox\.sqlite3 is (damaged|empty)"):
        back_up(data, backup)
    assert files(backup.parent) == before


def test_a_full_disk_keeps_the_earlier_backup(data, small_disk):
    back_up(data, small_disk / "backup")
    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(2**21))
    before = files(small_disk)
    with pytest.raises(StartError, match=r"holds .*backup is full"):
        back_up(data, small_disk / "backup")
    assert files(small_disk) == before


@pytest.mark.parametrize("content", [b"precious", OLDEST.read_bytes()], ids=["text", "database"])
def test_only_an_earlier_backup_or_an_empty_file_is_replaced(data, backup, content):
    (other := backup.with_name("other")).write_bytes(content)
    with pytest.raises(StartError, match="other is not a backup"):
        back_up(data, other)
    assert other.read_bytes() == content
    other.write_bytes(b"")
    for target in (other, backup):
        assert "now holds" in back_up(data, target)
