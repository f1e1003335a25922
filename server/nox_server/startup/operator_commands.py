"""The operator's commands. Each goes to the running server, or else to the database."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from nox_protocol.wire.attached import SeatCode
from nox_protocol.wire.errors import RefusedError
from nox_server.moderation import names
from nox_server.moderation.orders import Order
from nox_server.net.control.caller import send_order
from nox_server.settings import FolderInUseError, StartError
from nox_server.storage import schema
from nox_server.storage.backup import write_backup
from nox_server.storage.database import inspect, open_database
from nox_server.storage.export import write_csv
from nox_server.storage.failures import explain
from nox_server.storage.folder import DATABASE_FILE, borrow_folder
from nox_server.storage.store import Job, T

# Whoever holds the folder may be a server that is still starting, or another command.
_LOCK_WAIT_SECONDS = 5.0
_RETRY_SECONDS = 0.05


def back_up(data: Path, target: Path) -> str:
    _require_database(data)
    held = ", ".join(["the database", *write_backup(data, target)])
    return (
        f"{target} now holds {held}. Keep it private.\n"
        f"To restore, put it as {DATABASE_FILE} into an empty folder, and give that as --data."
    )


def export(data: Path, target: Path) -> str:
    _require_database(data)
    games = write_csv(data, target)
    return f"{target} now holds {games:,} public game{'s' * (games != 1)}, a row for each seat."


def new_seat_code(data: Path, name: str, attached: bool = False) -> str:
    """Stores a new seat code for `name`. A running server reads it from the database."""
    _require_database(data)
    name, code = _change_beside_any_server(data, partial(names.new_code, name))
    sentence = f"A new seat code of {name} is {code}. Their client asks for it."
    return msgspec.json.encode(SeatCode(code)).decode() if attached else sentence


def carry_out(data: Path, order: Order) -> str:
    """Runs `order` on the running server, or else on the database. Returns the text to print."""
    _require_database(data)
    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    while time.monotonic() < deadline:
        # The lock says whether a server runs; a killed one leaves its other files behind.
        with suppress(FolderInUseError), borrow_folder(data):
            if order.verb not in names.JOBS:
                raise StartError(f"No server is running on {data}; start it, or check --data.")
            job = partial(names.JOBS[order.verb], order.subject)
            return _change(data, job, holding_lock=True).text
        if outcome := send_order(order, data):
            if outcome.failed:
                raise StartError(outcome.text)
            return outcome.text
        time.sleep(_RETRY_SECONDS)
    raise StartError(
        f"The server on {data} does not answer, and nothing was changed. It may be suspended, "
        "an older version or a solo game's; stop it and try again."
    )


def _require_database(data: Path) -> None:
    try:
        (data / DATABASE_FILE).stat()
        # Not by opening it: closing a file gives up this process's SQLite locks on it.
        if not os.access(data / DATABASE_FILE, os.R_OK):
            raise PermissionError
    except (FileNotFoundError, NotADirectoryError) as error:
        raise StartError(
            f"No server has used {data}; pass the --data that the server runs with."
        ) from error
    except PermissionError as error:
        raise StartError(
            f"This user may not open {data}; run this as the folder's owner, or with sudo."
        ) from error
    except OSError as error:
        raise StartError(f"Cannot open {data} ({error.strerror}); check --data.") from error


def _change_beside_any_server(data: Path, job: Job[T]) -> T:
    if inspect(data / DATABASE_FILE) == len(schema.MIGRATIONS):
        return _change(data, job, holding_lock=False)
    try:
        with borrow_folder(data):
            return _change(data, job, holding_lock=True)
    except FolderInUseError as error:
        raise StartError(
            f"An older nox-server is running on {data}, and nothing was changed. "
            "Restart it as this version, and try again."
        ) from error


def _change(data: Path, job: Job[T], *, holding_lock: bool) -> T:
    try:
        with closing(open_database(data, migrate=holding_lock)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            return job(database)
    except RefusedError as refusal:
        raise StartError(str(refusal)) from refusal
    except sqlite3.Error as error:
        raise StartError(f"Nothing was changed. {explain(error, data / DATABASE_FILE)}") from error
