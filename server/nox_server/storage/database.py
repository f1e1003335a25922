"""Checking and opening the database file."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from nox_server.settings import StartError
from nox_server.storage import schema
from nox_server.storage.failures import DamageError, explain
from nox_server.storage.folder import DATABASE_FILE

# For VACUUM INTO, which makes a backup. The next newest need is ON CONFLICT DO UPDATE, of 3.24.
_OLDEST_SQLITE = (3, 27)
# A full check reads every page. Beyond this size it would slow the start, so only the pages
# that the start needs are read.
_FULL_CHECK_BYTES = 4 * 1024 * 1024
_LOCK_WAIT_SECONDS = 5.0
# Where a file's header says that it has a write-ahead log, and what it says if it has none.
_LOG_FLAG, _NO_LOG = slice(18, 19), b"\x01"


def open_database(folder: Path, *, migrate: bool = True) -> sqlite3.Connection:
    """Open it. Only the holder of the folder's lock may migrate: an older server may be on it."""
    path = folder / DATABASE_FILE
    inspect(path)
    with ExitStack() as on_failure:
        try:
            if not path.exists():
                # SQLite gives its side files the mode of this one.
                path.touch(mode=0o600)
            database = sqlite3.connect(
                path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            on_failure.callback(database.close)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the data in the drive's cache.
            database.execute("PRAGMA fullfsync = ON")
            # The data folder may be the only place where the server can write.
            database.execute("PRAGMA temp_store = MEMORY")
            if migrate:
                schema.migrate(database)
        except (OSError, sqlite3.Error) as error:
            raise StartError(explain(error, path)) from error
        on_failure.pop_all()
    return database


def open_for_reading(folder: Path) -> sqlite3.Connection:
    uri = f"{(folder / DATABASE_FILE).resolve().as_uri()}?mode=ro"
    database = sqlite3.connect(
        uri, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    database.execute("PRAGMA temp_store = MEMORY")
    return database


def inspect(path: Path) -> int:
    """The database's version, or 0 if new. Refuses one that must not be written to. Read-only.

    Not for a process that has it open: closing a file gives up all its SQLite locks on it.
    """
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StartError(
            f"Nox needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}; use a newer one, such as from `uv python install`."
        )
    try:
        if not path.exists():
            return 0
        # Even a read-only connection makes side files, unless it is told that there is no log.
        uri = f"{path.resolve().as_uri()}?{'mode=ro' if _has_log(path) else 'immutable=1'}"
        with closing(sqlite3.connect(uri, timeout=_LOCK_WAIT_SECONDS, uri=True)) as database:
            if (version := schema.version(database)) > len(schema.MIGRATIONS):
                raise StartError(f"{path} is from a newer nox-server; upgrade this one to use it.")
            _check_contents(database, thorough=path.stat().st_size <= _FULL_CHECK_BYTES)
            return version
    except (OSError, sqlite3.Error) as error:
        raise StartError(explain(error, path)) from error


def _has_log(path: Path) -> bool:
    log = Path(f"{path.resolve()}-wal")
    if not log.exists():
        return False
    with path.open("rb") as file:
        is_a_copy = file.read(_LOG_FLAG.stop)[_LOG_FLAG] == _NO_LOG
    if is_a_copy and log.stat().st_size:
        # SQLite would write the other database's last pages into this one.
        raise StartError(
            f"{log} is left from the database that a backup has replaced; "
            "move it away, or restore into an empty folder."
        )
    return True


def _check_contents(database: sqlite3.Connection, *, thorough: bool) -> None:
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return
    if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise DamageError("it is not a Nox database")
    if thorough and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamageError("it fails SQLite's check")
    database.execute("SELECT sum(length(moves)) FROM games WHERE NOT finished").fetchone()
