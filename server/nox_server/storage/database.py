"""The data folder and the database file in it: locking, checking and opening them."""

import sqlite3
from contextlib import AbstractContextManager, closing
from pathlib import Path

from filelock import FileLock, Timeout

from nox_server.settings import FolderInUseError, StartError
from nox_server.storage import schema
from nox_server.storage.failures import NO_ROOM, explain

FILE_NAME = "nox.sqlite3"
LOCK_NAME = "server.lock"
# A full check reads every page. Beyond this size it would slow the start, so only the pages
# that the start needs are read.
_FULL_CHECK_BYTES = 4 * 1024 * 1024
_LOCK_WAIT_SECONDS = 5.0


class _UnsoundError(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def claim_folder(folder: Path) -> AbstractContextManager[object]:
    """Keep other servers out of `folder`. The system frees the lock if this process dies."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(folder / LOCK_NAME, blocking=False, mode=0o600).acquire()
    except Timeout as error:
        raise FolderInUseError(
            f"Another nox-server is using {folder}; stop it, or give this one its own --data."
        ) from error
    except OSError as error:
        if error.errno in NO_ROOM:
            raise StartError(explain(error, folder)) from error
        raise StartError(
            f"Cannot use {folder} for data ({error.strerror}); choose another with --data."
        ) from error


def open_database(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    database = None
    try:
        if path.exists():
            _inspect(path)
        else:
            # SQLite gives its side files the mode of this one.
            path.touch(mode=0o600)
        database = sqlite3.connect(
            path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the data in the drive's cache.
        database.execute("PRAGMA fullfsync = ON")
        # The data folder may be the only place where the server can write.
        database.execute("PRAGMA temp_store = MEMORY")
        schema.migrate(database)
    except (OSError, sqlite3.Error) as error:
        if database is not None:
            database.close()
        raise StartError(explain(error, path)) from error
    return database


def open_for_reading(folder: Path) -> sqlite3.Connection:
    """Beside the connection of `open_database`."""
    uri = f"{(folder / FILE_NAME).resolve().as_uri()}?mode=ro"
    database = sqlite3.connect(
        uri, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    database.execute("PRAGMA temp_store = MEMORY")
    return database


def _inspect(path: Path) -> None:
    """Refuse a file that this version must not write to, without changing a byte of it."""
    # Even a read-only connection makes side files, unless it is told that there is no log.
    access = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    uri = f"{path.resolve().as_uri()}?{access}"
    with closing(sqlite3.connect(uri, timeout=_LOCK_WAIT_SECONDS, uri=True)) as database:
        if schema.version(database) > len(schema.MIGRATIONS):
            raise StartError(f"{path} is from a newer nox-server; upgrade this one to use it.")
        _check_contents(database, thorough=path.stat().st_size <= _FULL_CHECK_BYTES)


def _check_contents(database: sqlite3.Connection, *, thorough: bool) -> None:
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return
    if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise _UnsoundError("it is not a Nox database")
    if thorough and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise _UnsoundError("it fails SQLite's check")
    database.execute("SELECT sum(length(moves)) FROM games WHERE NOT finished").fetchone()
