"""Bans. One is on a name, and also covers that name's token and SSH or browser key."""

import sqlite3
from typing import NamedTuple

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_server.state.lookalikes import look_alike
from nox_server.state.player import Player
from nox_server.storage.names import owner_of


class BannedPlayer(NamedTuple):
    player: Player
    key: str | None
    """What a door knows them by."""
    ban: str
    """The name that the ban is on."""


def refusal() -> RefusedError:
    return RefusedError(Reason.BANNED)


def add(name: str, owner: Player | None, database: sqlite3.Connection) -> None:
    database.execute("INSERT INTO bans VALUES (?, ?)", (name, owner and owner.id))


def lift(name: str, database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM bans WHERE name = ?", (name,))


def names(database: sqlite3.Connection) -> list[str]:
    return [name for (name,) in database.execute("SELECT name FROM bans ORDER BY name")]


def banned_players(database: sqlite3.Connection) -> list[BannedPlayer]:
    """The owners of banned names, also under the other names that their key has taken."""
    # CROSS JOIN makes SQLite start from the few bans, and not from the many players.
    rows = database.execute(
        "SELECT alias.id, alias.name, alias.ssh_key, bans.name FROM bans "
        "CROSS JOIN players AS owner ON owner.id = bans.player "
        "CROSS JOIN players AS alias ON alias.id = owner.id OR alias.ssh_key = owner.ssh_key"
    )
    return [BannedPlayer(Player(number, name), key, ban) for number, name, key, ban in rows]


def on_name(name: str, database: sqlite3.Connection) -> str | None:
    """The ban that covers `name`, however it is spelt."""
    if not (banned := names(database)):
        return None
    if (owner := owner_of(name, database)) is None:
        return next((each for each in banned if look_alike(each, name)), None)
    return next((each.ban for each in banned_players(database) if each.player == owner), None)


def require_none(
    name: str | None, holder: Player | None, key: str | None, database: sqlite3.Connection
) -> None:
    """Refuse if the name, the token's `holder` or the door's `key` is banned."""
    if name is not None and on_name(name, database):
        raise refusal()
    if any(each.player == holder or (key and each.key == key) for each in banned_players(database)):
        raise refusal()
