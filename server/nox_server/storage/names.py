"""Finds the player who owns a name, or one that looks like it."""

import sqlite3

from nox_protocol.wire.text import name_key
from nox_server.state.lookalikes import shapes_of
from nox_server.state.player import Player


def owner_of(name: str, database: sqlite3.Connection) -> Player | None:
    """The name's owner. An exact match comes first, as a database may hold look-alikes."""
    query = "SELECT id, name FROM players WHERE name_key = ?"
    row = database.execute(query, (name_key(name),)).fetchone()
    if row is None:
        _index_new_names(database)
        row = database.execute(
            "SELECT id, name FROM name_shapes JOIN players ON id = player "
            "WHERE shape IN (?, ?, ?) AND name_key IS NOT NULL ORDER BY id",
            tuple(shapes_of(name)),
        ).fetchone()
    return None if row is None else Player(*row)


def _index_new_names(database: sqlite3.Connection) -> None:
    # Temporary, because shapes change with Unicode's data and stored ones would go stale.
    database.execute(
        "CREATE TEMP TABLE IF NOT EXISTS name_shapes "
        "(shape TEXT, player INTEGER, PRIMARY KEY (shape, player)) WITHOUT ROWID"
    )
    database.execute("CREATE INDEX IF NOT EXISTS temp.shapes_by_player ON name_shapes (player)")
    new = database.execute(
        "SELECT id, name FROM players WHERE id > (SELECT ifnull(max(player), 0) FROM name_shapes)"
    ).fetchall()
    database.executemany(
        "INSERT INTO name_shapes VALUES (?, ?)",
        ((shape, player) for player, name in new for shape in shapes_of(name)),
    )
