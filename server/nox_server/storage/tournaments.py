"""Tournaments on disk."""

import logging
import sqlite3
from collections.abc import Iterator
from itertools import islice

import msgspec

from nox_protocol.wire.archive import PastTournaments
from nox_server.state.tournament import TournamentState
from nox_server.storage import chat, names

log = logging.getLogger(__name__)

Dated = tuple[TournamentState, float]
_PAGE = 20
_SELECT = "SELECT id, CAST(state AS BLOB), changed FROM tournaments"


def save(state: TournamentState, date: float, database: sqlite3.Connection) -> None:
    _save_points(state, date, database)
    if not state.entrants:
        database.execute("DELETE FROM tournaments WHERE id = ?", (state.id,))
        # The id may be given out again after a restart.
        chat.clear(state.room, database)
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


def finished(before: int | None, database: sqlite3.Connection) -> PastTournaments:
    """A page of those in which a game was played. `before` is the last of the page before."""
    older = "AND (changed, id) < (SELECT changed, id FROM tournaments WHERE id = :before)"
    query = f"{_SELECT} WHERE finished = 1 {older if before else ''} ORDER BY changed DESC, id DESC"
    dated = _read(database.execute(query, {"before": before}))
    listings = ((state.id, state.listing(date)) for state, date in dated)
    found = list(islice((each for each in listings if each[1].played), _PAGE + 1))
    following = found[-2][0] if len(found) > _PAGE else None
    return PastTournaments(tuple(listing for _, listing in found[:_PAGE]), following)


def stored_points(stored: bytes) -> str:
    """For a migration: a JSON map of the points in a stored tournament."""
    try:
        state = msgspec.json.decode(stored, type=TournamentState)
    except (msgspec.MsgspecError, ValueError):
        return "{}"
    return msgspec.json.encode(_points(state)).decode()


def _points(state: TournamentState) -> dict[int, int]:
    standings = state.standings() if state.draws else {}
    return {player: each.points for player, each in standings.items() if each.points}


def _save_points(state: TournamentState, date: float, database: sqlite3.Connection) -> None:
    query = "SELECT player, points FROM points WHERE tournament = ?"
    before, now = dict(database.execute(query, (state.id,))), _points(state)
    database.executemany(
        "DELETE FROM points WHERE tournament = ? AND player = ?",
        [(state.id, player) for player in before.keys() - now.keys()],
    )
    database.executemany(
        "REPLACE INTO points VALUES (?, ?, ?, ?)",
        [(state.id, player, int(date), points) for player, points in now.items() - before.items()],
    )


def _read(rows: sqlite3.Cursor) -> Iterator[Dated]:
    for number, stored, changed in rows:
        try:
            state = msgspec.json.decode(stored, type=TournamentState)
        except msgspec.MsgspecError as error:
            log.warning("Tournament %d is damaged and is left as it is: %s", number, error)
        else:
            now = names.shown(
                (p.id for p in (*state.players("in", "out", "gone"), *state.removed)),
                rows.connection,
            )
            yield state.with_names(now), changed
