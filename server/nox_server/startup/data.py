"""Locks the data folder and opens its database, for a server that is starting."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from nox_server.settings import StartError
from nox_server.storage.backup import restore_keys
from nox_server.storage.database import open_database
from nox_server.storage.failures import explain
from nox_server.storage.folder import DATABASE_FILE, claim_folder, make_private


@contextmanager
def own_database(folder: Path) -> Iterator[sqlite3.Connection]:
    """The database, with its folder locked. An SQLite error in the block becomes a StartError."""
    with claim_folder(folder):
        make_private(folder)
        with closing(open_database(folder)) as database:
            try:
                restore_keys(database, folder)
                yield database
            except sqlite3.Error as error:
                raise StartError(explain(error, folder / DATABASE_FILE)) from error
