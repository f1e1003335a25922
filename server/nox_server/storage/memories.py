"""What a guest's client keeps for its person, as a terminal's does in files. It is never parsed."""

import sqlite3

from nox_protocol.wire.events import Memory
from nox_protocol.wire.requests import Remember


def read(person: int, database: sqlite3.Connection) -> Memory:
    rows = database.execute("SELECT topic, text FROM memories WHERE player = ?", (person,))
    return Memory(person, dict(rows))


def write(person: int, request: Remember, database: sqlite3.Connection) -> None:
    # A release may have come between the request and its turn.
    database.execute(
        "REPLACE INTO memories SELECT id, ?, ? FROM players WHERE id = ? AND name_key IS NOT NULL",
        (request.topic, request.text, person),
    )
