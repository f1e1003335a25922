"""What the operator can do for a player. It works beside a running server."""

import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from nox_server.settings import StartError
from nox_server.state import seat_codes
from nox_server.storage import players
from nox_server.storage.database import FILE_NAME, open_database
from nox_server.storage.failures import explain


def new_seat_code(data: Path, name: str) -> str:
    code = seat_codes.make(secrets.token_bytes(16))
    _change(data, name, partial(players.set_code, name, code))
    return f"The seat code of {name} is now {code}. Their client asks for it."


def release_name(data: Path, name: str) -> str:
    _change(data, name, partial(players.release, name))
    return f"The name {name} is free. Whoever takes it starts with no seat and no record."


def _change(data: Path, name: str, change: Callable[[sqlite3.Connection], bool]) -> None:
    try:
        (data / FILE_NAME).stat()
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
    try:
        with closing(open_database(data)) as database:
            if not change(database):
                raise StartError(f"Nobody is called {name} on this server; check the spelling.")
    except sqlite3.Error as error:
        raise StartError(f"Nothing was changed. {explain(error, data / FILE_NAME)}") from error
