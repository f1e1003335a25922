"""Finds the player who owns a name, or one that looks like it."""

import sqlite3
from collections.abc import Iterable

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.state.lookalikes import shapes_of
from nox_server.state.player import Player

_OWN_NAMES = "SELECT id, ifnull(hidden_name, name) FROM players"


def owner_of(name: str, database: sqlite3.Connection, but: Player | None = None) -> Player | None:
    """The name's owner. An exact match comes first, as a database may hold look-alikes."""
    query = f"{_OWN_NAMES} WHERE name_key = ? AND id IS NOT ?"
    row = database.execute(query, (name_key(name), but and but.id)).fetchone()
    if row is None:
        _index_new_names(database)
        row = database.execute(
            f"{_OWN_NAMES} JOIN name_shapes ON id = player "
            "WHERE shape IN (?, ?, ?) AND name_key IS NOT NULL AND id IS NOT ? ORDER BY id",
            (*shapes_of(name), but and but.id),
        ).fetchone()
    return None if row is None else Player(*row)


def shown(players: Iterable[int | None], database: sqlite3.Connection) -> dict[int, str]:
    """What these people are called now."""
    ids = tuple(set(players) - {None})
    query = f"SELECT id, name FROM players WHERE id IN ({','.join('?' * len(ids))})"
    return dict(database.execute(query, ids))


def taken(name: str, owner: Player) -> RefusedError:
    if name_key(owner.name) == name_key(name):
        return RefusedError(Reason.NAME_TAKEN, name=name)
    return RefusedError(Reason.NAME_LOOKS_TAKEN, name=name, other=owner.name)


def index_again(renamed: Player, database: sqlite3.Connection) -> None:
    _index_new_names(database)
    database.execute("DELETE FROM name_shapes WHERE player = ?", (renamed.id,))
    _index([(renamed.id, renamed.name)], database)


def _index_new_names(database: sqlite3.Connection) -> None:
    # Temporary, because shapes change with Unicode's data and stored ones would go stale.
    database.execute(
        "CREATE TEMP TABLE IF NOT EXISTS name_shapes "
        "(shape TEXT, player INTEGER, PRIMARY KEY (shape, player)) WITHOUT ROWID"
    )
    database.execute("CREATE INDEX IF NOT EXISTS temp.shapes_by_player ON name_shapes (player)")
    query = f"{_OWN_NAMES} WHERE id > (SELECT ifnull(max(player), 0) FROM name_shapes)"
    _index(database.execute(query).fetchall(), database)


def _index(new: list[tuple[int, str]], database: sqlite3.Connection) -> None:
    database.executemany(
        "INSERT INTO name_shapes VALUES (?, ?)",
        ((shape, player) for player, name in new for shape in shapes_of(name)),
    )
