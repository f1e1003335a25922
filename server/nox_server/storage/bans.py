"""Bans. One holds a name, its owner, and whoever shares an SSH key or a browser with them."""

import sqlite3

from nox_server.state.lookalikes import look_alike
from nox_server.state.player import Player
from nox_server.storage.names import owner_of


def add(name: str, owner: Player | None, database: sqlite3.Connection) -> None:
    database.execute("INSERT INTO bans VALUES (?, ?)", (name, owner and owner.id))
    database.execute(
        "UPDATE players SET hidden_name = name, name = 'Banned #' || id "
        "WHERE id IN (SELECT player FROM banned) AND hidden_name IS NULL"
    )


def lift(name: str, database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM bans WHERE name = ?", (name,))
    database.execute(
        "UPDATE players SET name = hidden_name, hidden_name = NULL "
        "WHERE hidden_name IS NOT NULL AND id NOT IN (SELECT player FROM banned)"
    )


def names(database: sqlite3.Connection) -> list[str]:
    return [name for (name,) in database.execute("SELECT name FROM bans ORDER BY name")]


def held_by(ban: str, database: sqlite3.Connection) -> list[int]:
    query = "SELECT player FROM banned WHERE ban = ?"
    return [player for (player,) in database.execute(query, (ban,))]


def on_player(player: Player, database: sqlite3.Connection) -> str | None:
    query = "SELECT ban FROM banned WHERE player = ?"
    return next((ban for (ban,) in database.execute(query, (player.id,))), None)


def on_name(name: str, database: sqlite3.Connection) -> str | None:
    """The ban that covers `name`, however it is spelt."""
    if not (banned := names(database)):
        return None
    if (owner := owner_of(name, database)) is None:
        return next((each for each in banned if look_alike(each, name)), None)
    return on_player(owner, database)
