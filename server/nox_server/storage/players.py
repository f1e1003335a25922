"""People: registering, renaming and forgetting them."""

import sqlite3
from collections.abc import Iterable

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import NAME_CHARACTERS
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.state.player import Player
from nox_server.storage import bans, names


def register(name: str, date: float, database: sqlite3.Connection) -> Player:
    query = "INSERT INTO players (name, name_key, seen) VALUES (?, ?, ?)"
    return Player(database.execute(query, (name, name_key(name), date)).lastrowid or 0, name)


def rename(player: Player, name: str, database: sqlite3.Connection) -> Player:
    # The operator's order may have come in the same commit.
    query = "SELECT 1 FROM players WHERE id = ? AND name_key IS NOT NULL AND hidden_name IS NULL"
    if not database.execute(query, (player.id,)).fetchone():
        raise RefusedError(Reason.NO_SUCH_PLAYER)
    if bans.on_name(name, database):
        raise RefusedError(Reason.NAME_NOT_ALLOWED, name=name)
    if owner := names.owner_of(name, database, but=player):
        raise names.taken(name, owner)
    query = "UPDATE players SET name = ?, name_key = ? WHERE id = ?"
    database.execute(query, (name, name_key(name), player.id))
    names.index_again(renamed := Player(player.id, name), database)
    return renamed


def note_visit(player: Player, date: float, database: sqlite3.Connection) -> None:
    """Note when an unplayed name was last used, for its expiry. To the day, to spare writes."""
    database.execute(
        "UPDATE players SET seen = :now WHERE id = :id AND NOT played AND seen < :now - 86400",
        {"now": date, "id": player.id},
    )


def expire(before: float, keep: Iterable[int], database: sqlite3.Connection) -> None:
    stale = database.execute(
        "SELECT id FROM players WHERE NOT played AND seen < ? AND game IS NULL "
        "AND hidden_name IS NULL AND id NOT IN (SELECT player FROM memories)",
        (before,),
    )
    doomed = [(number,) for number in {number for (number,) in stale}.difference(keep)]
    database.executemany("DELETE FROM players WHERE id = ?", doomed)
    database.executemany("DELETE FROM proofs WHERE player = ?", doomed)


def release(player: Player, database: sqlite3.Connection) -> Player:
    """Free a name. The row stays for its games, with a number that tells it from the next owner."""
    number = f" #{player.id}"
    former = Player(player.id, player.name[: NAME_CHARACTERS - len(number)] + number)
    query = "UPDATE players SET name = ?, name_key = NULL WHERE id = ?"
    database.execute(query, (former.name, player.id))
    database.execute("DELETE FROM proofs WHERE player = ?", (player.id,))
    return former


def ousted(database: sqlite3.Connection) -> list[Player]:
    """Those who are banned or released."""
    query = "SELECT id, name FROM players WHERE name_key IS NULL OR hidden_name IS NOT NULL"
    return [Player(*row) for row in database.execute(query)]
