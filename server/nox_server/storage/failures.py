"""Turns storage errors into sentences. Only real damage may suggest getting rid of a file."""

import errno
import logging
import shutil
import sqlite3
from pathlib import Path

import msgspec

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason

log = logging.getLogger(__name__)

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
# SQLite needs 32 KiB for the index of its log before it can even read.
_LEAST_ROOM_BYTES = 64 * 1024
# Python's own complaint, which has no code.
_NOT_TEXT = "Could not decode to UTF-8"


class DamageError(sqlite3.DatabaseError):
    """Damage that a check has found, where SQLite itself raises nothing."""


def explain(error: OSError | sqlite3.Error, path: Path) -> str:
    """A sentence for the operator."""
    code = primary_code(error)
    if is_damage(error):
        return f"{path} is damaged ({error}); restore a backup, or move it away to start afresh."
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return (
            f"{path} is locked by another program, such as a backup or a database browser; "
            "close that and try again."
        )
    if _is_out_of_room(error, path):
        return f"The disk that holds {path} is full; free some space and try again."
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PROTOCOL):
        return (
            f"Cannot read or write {path} ({error}); "
            "check that it is on a local disk that works and has room."
        )
    return f"Cannot open {path} ({error}); check that this user may write to it and its folder."


def refusal_to_save(error: Exception) -> RefusedError:
    """What a player is told when a write fails. The operator gets a line in the log."""
    if is_damage(error):
        return _refusal_for_damage(Reason.DAMAGED_ON_SAVING, error)
    if not isinstance(error, sqlite3.DatabaseError):
        return _refusal_for_a_bug(error)
    log.error("Nothing can be saved: %s.", error)
    reason = Reason.DATABASE_LOCKED if is_locked(error) else Reason.DISK_FAILED
    return RefusedError(reason, problem=str(error))


def refusal_to_read(error: Exception) -> RefusedError:
    if is_damage(error):
        return _refusal_for_damage(Reason.DAMAGED_ON_READING, error)
    if not isinstance(error, sqlite3.DatabaseError):
        return _refusal_for_a_bug(error)
    log.error("The database cannot be read: %s.", error)
    return RefusedError(Reason.CANNOT_READ, problem=str(error))


def is_damage(error: Exception) -> bool:
    """Whether `error` means a corrupt database: a broken page, or an undecodable value."""
    return (
        primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, DamageError | msgspec.DecodeError)
        or str(error).startswith(_NOT_TEXT)
    )


def is_locked(error: Exception) -> bool:
    return primary_code(error) == sqlite3.SQLITE_BUSY


def primary_code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the one that Python reports."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _refusal_for_damage(reason: Reason, error: Exception) -> RefusedError:
    log.error("The database is damaged (%s); stop the server and restore a backup.", error)
    # Without the error's text, which may quote what is stored.
    return RefusedError(reason)


def _refusal_for_a_bug(error: Exception) -> RefusedError:
    log.error("A database job failed.", exc_info=error)
    return RefusedError(Reason.BUG_IN_STORAGE)


def _is_out_of_room(error: OSError | sqlite3.Error, path: Path) -> bool:
    if isinstance(error, OSError):
        return error.errno in NO_ROOM
    # A side file that cannot be made or grown is reported with no mention of room.
    if primary_code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        try:
            return shutil.disk_usage(path.parent).free < _LEAST_ROOM_BYTES
        except OSError:
            return False
    return primary_code(error) == sqlite3.SQLITE_FULL
