"""The public games as a CSV file for a spreadsheet."""

import csv
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import groupby
from pathlib import Path
from unicodedata import normalize

from nox_server.settings import StartError
from nox_server.storage import schema
from nox_server.storage.database import inspect, open_for_reading
from nox_server.storage.failures import explain
from nox_server.storage.folder import DATABASE_FILE, atomic_write, safe_place
from nox_server.storage.results import WON

_COLUMNS = "game date variant rated tournament seat name bot total won earlier"
_SEATS = f"""
    SELECT finishes.game, datetime(date, 'unixepoch', 'localtime'), variant, rated,
        CASE WHEN json_valid(CAST(header AS TEXT))
        THEN json_extract(CAST(header AS TEXT), '$.tournament') END,
        seat + 1, coalesce(players.name, results.name), player IS NULL, total, {WON}
    FROM finishes CROSS JOIN results USING (game) LEFT JOIN players ON players.id = player
    LEFT JOIN games ON games.id = finishes.game
    WHERE NOT private ORDER BY number, seat, place
"""
# A spreadsheet would take these for a formula, a number or a date.
_NOT_TEXT = re.compile(r"[=+\-@]|[\d\W]*\d[\d\W]*$")


def write_csv(folder: Path, target: Path) -> int:
    """A server may be running on `folder`, which is only read. Returns the number of games."""
    source, games = folder / DATABASE_FILE, set()
    is_old = inspect(source) < len(schema.MIGRATIONS)
    try:
        if (place := safe_place(target, folder, "nox-games.csv")).exists():
            raise StartError(f"{target} exists, and is left as it is; give another name.")
        with ExitStack() as stack:
            database = stack.enter_context(closing(open_for_reading(folder)))
            if is_old:
                # With no name it is a temporary one.
                copy = stack.enter_context(closing(sqlite3.connect("", isolation_level=None)))
                database.backup(copy)
                schema.migrate(database := copy)
            draft = stack.enter_context(atomic_write(place))
            # Excel takes a file for UTF-8 only if it has the mark.
            file = stack.enter_context(draft.open("w", encoding="utf-8-sig", newline=""))
            csv.writer(file).writerow(_COLUMNS.split())
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
            for row in _rows(database):
                writer.writerow(row)
                games.add(row[0])
    except OSError as error:
        raise StartError(
            f"Nothing was exported. Cannot write {target} ({error.strerror})."
        ) from error
    except sqlite3.Error as error:
        raise StartError(f"Nothing was exported. {explain(error, source)}") from error
    return len(games)


def _rows(database: sqlite3.Connection) -> Iterator[tuple[object, ...]]:
    for _, holders in groupby(database.execute(_SEATS), lambda row: (row[0], row[5])):
        *earlier, (*seat, name, bot, total, won) = holders
        before = ", ".join(row[6] for row in earlier)
        yield *seat, _as_text(name), bot, total, won, _as_text(before)


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(normalize("NFKC", name)) else name
