"""The latest chat lines of the lobby and of each table."""

import sqlite3

from nox_protocol.wire.events import Chat, RecentChat

LOBBY = 0
"""The lobby's chat room. A table's room is the id of its first game."""
_LINES_KEPT = 50


def append(room: int, line: Chat, date: float, database: sqlite3.Connection) -> Chat:
    query = "INSERT INTO chat (room, date, player, name, text) VALUES (?, ?, ?, ?, ?)"
    database.execute(query, (room, date, line.person, line.name, line.text))
    database.execute(
        "DELETE FROM chat WHERE room = :room AND id <= "
        "(SELECT id FROM chat WHERE room = :room ORDER BY id DESC LIMIT 1 OFFSET :kept)",
        {"room": room, "kept": _LINES_KEPT},
    )
    return line


def recent(room: int, database: sqlite3.Connection) -> RecentChat:
    rows = database.execute(
        "SELECT ifnull(players.name, chat.name), text, player FROM chat "
        "LEFT JOIN players ON players.id = player "
        "WHERE room = ? AND hidden_name IS NULL ORDER BY chat.id",
        (room,),
    )
    lines = tuple(Chat(name, text, person=person) for name, text, person in rows)
    return RecentChat(lines, lobby=room == LOBBY)


def move(room: int, to: int, database: sqlite3.Connection) -> None:
    database.execute("UPDATE chat SET room = ? WHERE room = ?", (to, room))


def clear(room: int, database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM chat WHERE room = ?", (room,))


def expire(before: float, database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM chat WHERE date < ?", (before,))
