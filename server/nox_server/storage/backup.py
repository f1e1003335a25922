"""A backup is a copy of the database with two more tables: its format, and the key files.

A server that starts on such a database moves the keys out of it, and that is the whole restore.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from nox_server.settings import StartError
from nox_server.storage import schema
from nox_server.storage.database import inspect, open_for_reading
from nox_server.storage.failures import DamageError, explain, is_damage, is_locked
from nox_server.storage.folder import DATABASE_FILE, KEY_FILES, atomic_write, safe_place

FORMAT = 1


def write_backup(folder: Path, target: Path) -> list[str]:
    """Back up `folder`, where a server may be running. Returns the names of the keys."""
    source = folder / DATABASE_FILE
    if inspect(source) == 0:
        raise StartError(f"{source} is empty, so there is nothing to back up; check --data.")
    keys = _read_keys(folder)
    try:
        with closing(open_for_reading(folder)) as database:
            # A source that cannot be read fails here, and is not taken for a bad target.
            schema.version(database)
            _copy(database, keys, target, folder)
    except sqlite3.Error as error:
        raise StartError(f"No backup was made. {explain(error, source)}") from error
    return list(keys)


def restore_keys(database: sqlite3.Connection, folder: Path) -> None:
    """If `database` is a backup, make it an ordinary one. After a crash this can run again."""
    if not _is_backup(database):
        return
    if database.execute("SELECT 1 FROM backup WHERE format > ?", (FORMAT,)).fetchone():
        raise StartError(
            f"{folder / DATABASE_FILE} is a backup from a newer nox-server; upgrade this one."
        )
    keys = dict(database.execute("SELECT name, content FROM backup_keys"))
    for path in (folder / name for name in KEY_FILES if name in keys):
        try:
            if path.exists() and path.read_bytes() != keys[path.name]:
                path.replace(folder / f"{path.name}.replaced")
            with atomic_write(path) as draft:
                draft.write_bytes(keys[path.name])
        except OSError as error:
            raise StartError(explain(error, path)) from error
    database.executescript("BEGIN IMMEDIATE; DROP TABLE backup; DROP TABLE backup_keys; COMMIT")


def _is_backup(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup'").fetchone())


def _may_replace(path: Path) -> bool:
    if not path.exists() or not path.stat().st_size:
        return True
    uri = f"{path.as_uri()}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as database:
        ours = database.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
        return ours and _is_backup(database)
    return False


def _read_keys(folder: Path) -> dict[str, bytes]:
    try:
        return {
            name: (folder / name).read_bytes() for name in KEY_FILES if (folder / name).exists()
        }
    except OSError as error:
        raise StartError(
            f"No backup was made. Cannot read {error.filename} ({error.strerror})."
        ) from error


def _copy(database: sqlite3.Connection, keys: dict[str, bytes], target: Path, folder: Path) -> None:
    try:
        place = safe_place(target, folder, "nox-backup.sqlite3")
        if not _may_replace(place):
            raise StartError(f"{target} is not a backup, and is left as it is; give another name.")
        with atomic_write(place) as draft:
            # As bytes, because a file's name need not be UTF-8.
            database.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(draft),))
            _complete(draft, keys)
    except OSError as error:
        raise StartError(
            f"No backup was made. Cannot write {target} ({error.strerror})."
        ) from error
    except sqlite3.Error as error:
        if is_damage(error) or is_locked(error):
            raise
        raise StartError(f"No backup was made. {explain(error, target)}") from error


def _complete(draft: Path, keys: dict[str, bytes]) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        # The tables are there already if the source is a backup that no server has started on.
        copy.execute(f"CREATE TABLE IF NOT EXISTS backup AS SELECT {FORMAT} AS format")
        copy.execute("CREATE TABLE IF NOT EXISTS backup_keys (name TEXT PRIMARY KEY, content BLOB)")
        copy.executemany("INSERT OR IGNORE INTO backup_keys VALUES (?, ?)", keys.items())
        if copy.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise DamageError("it fails SQLite's check")
