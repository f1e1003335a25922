"""Tournaments on disk."""

import logging
import sqlite3
from collections.abc import Iterator

import msgspec

from nox_protocol.wire.tournaments import TournamentListing
from nox_server.state.tournament import TournamentState
from nox_server.storage import names

log = logging.getLogger(__name__)

Dated = tuple[TournamentState, float]
_IN_HISTORY = 20
_SELECT = "SELECT id, CAST(state AS BLOB), changed FROM tournaments"


def save(state: TournamentState, date: float, database: sqlite3.Connection) -> None:
    if not state.entrants:
        database.execute("DELETE FROM tournaments WHERE id = ?", (state.id,))
        return
    # Once it is over its date stays, although people still leave it. Nothing reads `listing`.
    database.execute(
        "INSERT INTO tournaments VALUES (?, ?, ?, '', ?, ?) ON CONFLICT (id) DO UPDATE "
        "SET state = excluded.state, finished = excluded.finished, "
        "changed = CASE WHEN finished AND excluded.finished "
        "THEN changed ELSE excluded.changed END",
        (state.id, state.code, msgspec.json.encode(state).decode(), date, state.phase == "over"),
    )


def highest_id(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT max(id) FROM tournaments").fetchone()[0] or 0)


def current(since: float, database: sqlite3.Connection) -> Iterator[Dated]:
    """The tournaments that are not over, or ended after `since`."""
    where = "finished = 0 OR (finished = 1 AND changed > ?)"
    return _read(database.execute(f"{_SELECT} WHERE {where} ORDER BY id", (since,)))


def with_code(code: str, database: sqlite3.Connection) -> Iterator[Dated]:
    return _read(database.execute(f"{_SELECT} WHERE code = ? ORDER BY id DESC", (code,)))


def latest_finished(database: sqlite3.Connection) -> tuple[TournamentListing, ...]:
    query = f"{_SELECT} WHERE finished = 1 ORDER BY changed DESC LIMIT ?"
    dated = _read(database.execute(query, (_IN_HISTORY,)))
    listings = (state.listing(date) for state, date in dated)
    return tuple(each for each in listings if each.played)


def _read(rows: sqlite3.Cursor) -> Iterator[Dated]:
    for number, stored, changed in rows.fetchall():
        try:
            state = msgspec.json.decode(stored, type=TournamentState)
        except msgspec.MsgspecError as error:
            log.warning("Tournament %d is damaged and is left as it is: %s", number, error)
        else:
            now = names.shown((each.player.id for each in state.entrants), rows.connection)
            yield state.with_names(now), changed
