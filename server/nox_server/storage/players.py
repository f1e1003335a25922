"""Names and the tokens that own them. Only a token's hash is kept."""

import sqlite3
from hashlib import sha256

from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.text import name_key
from nox_server.player import Player


def identify(
    name: str, token: str | None, fresh_token: str, date: float, database: sqlite3.Connection
) -> tuple[Player, str]:
    """The player who holds `token`, or a new one called `name`, with the token that is theirs."""
    owner = _find("name_key", name_key(name), database)
    holder = None if token is None else _find("token_hash", _hash(token), database)
    if owner is not None and owner != holder:
        raise RefusedError(Code.NAME_TAKEN, f"The name {name} belongs to someone else here.")
    if holder is not None and token is not None:
        return holder, token
    (number,) = database.execute(
        "INSERT INTO players (name, name_key, token_hash, seen) VALUES (?, ?, ?, ?) RETURNING id",
        (name, name_key(name), _hash(fresh_token), date),
    ).fetchone()
    return Player(number, name), fresh_token


def _find(column: str, value: str | bytes, database: sqlite3.Connection) -> Player | None:
    row = database.execute(f"SELECT id, name FROM players WHERE {column} = ?", (value,)).fetchone()
    return None if row is None else Player(*row)


def _hash(token: str) -> bytes:
    return sha256(token.encode()).digest()
