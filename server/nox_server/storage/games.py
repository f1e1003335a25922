"""Tables and their games on disk. A row holds a header and moves; the rest is replayed."""

import logging
import sqlite3
from collections.abc import Iterator

import msgspec

from nox_protocol.game.game import Game
from nox_protocol.game.move import unpack_moves
from nox_server.state.table import Header, TableState
from nox_server.storage import chat, names, results

log = logging.getLogger(__name__)

Dated = tuple[TableState, float]
"""A table and when it last changed, or its game ended."""

# As blobs, so that text which is not UTF-8 spoils one game and not the whole query.
_SELECT = "SELECT id, CAST(header AS BLOB), CAST(moves AS BLOB), CAST(changed AS REAL) FROM games"
decode_header = msgspec.json.Decoder(Header).decode


def save(before: TableState, after: TableState, date: float, database: sqlite3.Connection) -> None:
    """Write the whole row, so that a commit that was reported as failed can leave no trace."""
    header, over = after.header, after.phase == "over"
    if not header.started and not header.members():
        discard(before, database)
        return
    row = (msgspec.json.encode(header).decode(), after.moves, date, after.id, over)
    # Setting `finished`, even to what it is, would write its index to disk with every move.
    query = "UPDATE games SET header = ?, moves = ?, changed = ? WHERE id = ? AND finished = ?"
    if not database.execute(query, row).rowcount:
        query = "REPLACE INTO games (header, moves, changed, id, finished) VALUES (?, ?, ?, ?, ?)"
        database.execute(query, row)
        if before.header.practice:
            _replace_practice_game(before, after, database)
    if over:
        results.count(after, date, database)
    if header is not before.header:
        if before.header.options.private and not header.options.private:
            chat.clear(before.id, database)
        members = header.members()
        _delete_strays(members - before.header.members(), after, database)
        _unseat(before.header.members() - members, before.id, database)
        database.executemany(
            "UPDATE players SET game = ?, played = played OR ? WHERE id = ?",
            [(after.id, header.started, player) for player in members if not over],
        )


def delete(state: TableState, database: sqlite3.Connection) -> None:
    _unseat(state.header.members(), state.id, database)
    database.execute("DELETE FROM games WHERE id = ?", (state.id,))
    # The id may be given out again after a restart.
    chat.clear(state.id, database)


def discard(state: TableState, database: sqlite3.Connection) -> None:
    """Unseat everybody and delete the table, unless its game is finished and in the history."""
    # The disk may be a commit ahead of `state`, with one more player or the last move.
    database.execute("UPDATE players SET game = NULL WHERE game = ?", (state.id,))
    if not is_finished(state.id, database):
        delete(state, database)


def is_finished(number: int, database: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM games WHERE id = ? AND finished"
    return database.execute(query, (number,)).fetchone() is not None


def is_public(number: int, database: sqlite3.Connection) -> bool:
    rows = database.execute(f"{_SELECT} WHERE id = ?", (number,))
    return any(not decode_header(header).options.private for _, header, _, _ in rows)


def highest_id(database: sqlite3.Connection) -> int:
    """The highest table id in use, also by chat that was stored after its table was deleted."""
    queries = "SELECT max(id) FROM games", "SELECT max(room) FROM chat"
    return max(int(database.execute(query).fetchone()[0] or 0) for query in queries)


def unfinished(database: sqlite3.Connection) -> Iterator[Dated]:
    return _read(database.execute(f"{_SELECT} WHERE NOT finished ORDER BY changed DESC"))


def finished(number: int, database: sqlite3.Connection) -> Iterator[Dated]:
    return _read(database.execute(f"{_SELECT} WHERE id = ? AND finished", (number,)))


def unseen_finish(player: int, since: float, database: sqlite3.Connection) -> Dated | None:
    """The finished game that `player` has not left yet, if it ended after `since`."""
    rows = database.execute(
        f"{_SELECT} WHERE id = (SELECT game FROM players WHERE id = ?) "
        "AND finished AND changed > ?",
        (player, since),
    )
    return next(_read(rows), None)


def _replace_practice_game(
    before: TableState, after: TableState, database: sqlite3.Connection
) -> None:
    """Move players and chat to a practice game's new row, and delete the row that it replaces."""
    _delete_strays(before.header.members(), after, database)
    if before.id != after.id:
        chat.move(before.id, after.room, database)
        discard(before, database)
    database.executemany(
        "UPDATE players SET game = ? WHERE id = ?",
        [(after.id, player) for player in after.header.members()],
    )


def _delete_strays(players: set[int], state: TableState, database: sqlite3.Connection) -> None:
    """Delete these people's other practice games, left by a commit reported as failed."""
    query = f"{_SELECT} WHERE id = (SELECT game FROM players WHERE id = ?) AND NOT finished"
    for player in players:
        for other, _ in _read(database.execute(f"{query} AND id != ?", (player, state.id))):
            if other.header.practice and player in other.header.members():
                if other.header.code == state.header.code:
                    chat.move(other.id, state.room, database)
                delete(other, database)


def _unseat(players: set[int], game: int, database: sqlite3.Connection) -> None:
    database.executemany(
        "UPDATE players SET game = NULL WHERE id = ? AND game = ?",
        [(player, game) for player in players],
    )


def _read(rows: sqlite3.Cursor) -> Iterator[Dated]:
    for number, stored_header, moves, changed in rows.fetchall():
        try:
            header = decode_header(stored_header)
            game = Game.replay(header.setup(), unpack_moves(moves)) if header.started else None
        except (msgspec.MsgspecError, ValueError) as error:
            log.warning("Damaged game %d cannot be read and is left as it is: %s", number, error)
        else:
            now = names.shown((*header.people().values(), *header.barred), rows.connection)
            yield TableState(number, header, moves, game).with_names(now), changed
