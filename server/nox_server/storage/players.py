"""Names, and the tokens and seat codes that own them. Of those only hashes are kept."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.exchange import seat_code_hash
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.state.player import Player
from nox_server.storage import bans
from nox_server.storage.names import owner_of


class Claim(Struct, frozen=True):
    """What a `hello` offers, and the secrets to hand out if it needs new ones."""

    name: str
    token: str | None
    code_hash: bytes | None
    fresh_token: str
    fresh_code: str
    ssh_key: str | None = None
    any_name: bool = False
    """The guest has only just come in, so their key counts for more than their user name."""

    def fresh_hashes(self) -> tuple[bytes, bytes]:
        return _hash(self.fresh_token), seat_code_hash(self.fresh_code)


class Admitted(Struct, frozen=True):
    player: Player
    token: str
    code: str | None = None


def identify(claim: Claim, date: float, database: sqlite3.Connection) -> Admitted:
    owner = owner_of(claim.name, database)
    query = "SELECT id, name FROM players WHERE ssh_key = ? ORDER BY ssh_latest DESC"
    own = [Player(*row) for row in database.execute(query, (claim.ssh_key,))]
    # A key that is known outranks the name, which may be any account's.
    name = None if own and claim.any_name else claim.name
    bearer = None if claim.token is None else _holder_of(claim.token, database)
    bans.require_none(name, bearer, claim.ssh_key, database)
    if claim.ssh_key is None:
        return _identify_by_secret(claim, owner, date, database)
    if holder := next((each for each in own if claim.any_name or each == owner), None):
        # The token is only for the client's sake. The key is what brings a guest back.
        admitted = Admitted(holder, claim.token or claim.fresh_token)
    else:
        admitted = _identify_by_secret(claim, owner, date, database)
    if [admitted.player] != own[:1]:
        database.execute(
            "UPDATE players SET ssh_key = :key, ssh_latest = id = :id "
            "WHERE ssh_key = :key OR id = :id",
            {"key": claim.ssh_key, "id": admitted.player.id},
        )
    return admitted


def _identify_by_secret(
    claim: Claim, owner: Player | None, date: float, database: sqlite3.Connection
) -> Admitted:
    if claim.token is not None:
        holder = _holder_of(claim.token, database)
        if holder is not None and owner in (None, holder):
            return Admitted(holder, claim.token)
    if owner is not None and owner == _holder_of(claim.fresh_token, database):
        # The same attempt again: its welcome was lost.
        player = owner
    elif claim.code_hash is not None:
        player = _redeem(claim, owner, database)
    elif owner is None:
        player = _register(claim, date, database)
    else:
        if name_key(owner.name) == name_key(claim.name):
            raise RefusedError(Reason.NAME_TAKEN, name=claim.name)
        raise RefusedError(Reason.NAME_LOOKS_TAKEN, name=claim.name, other=owner.name)
    return Admitted(player, claim.fresh_token, claim.fresh_code)


def note_visit(player: Player, date: float, database: sqlite3.Connection) -> None:
    """Note when an unplayed name was last used, for its expiry. To the day, to spare writes."""
    database.execute(
        "UPDATE players SET seen = :now WHERE id = :id AND NOT played AND seen < :now - 86400",
        {"now": date, "id": player.id},
    )


def expire(before: float, keep: Iterable[int], database: sqlite3.Connection) -> None:
    stale = database.execute(
        "SELECT id FROM players WHERE NOT played AND seen < ? AND game IS NULL "
        "AND id NOT IN (SELECT player FROM memories)",
        (before,),
    )
    banned = (each.player.id for each in bans.banned_players(database))
    doomed = {number for (number,) in stale}.difference(keep, banned)
    database.executemany("DELETE FROM players WHERE id = ?", [(number,) for number in doomed])


def code_hash_of(name: str, database: sqlite3.Connection) -> bytes | None:
    owner = owner_of(name, database)
    query = "SELECT code_hash FROM players WHERE id = ?"
    return database.execute(query, (owner.id,)).fetchone()[0] if owner else None


def set_code(name: str, code: str, database: sqlite3.Connection) -> bool:
    query = "UPDATE players SET code_hash = ? WHERE name_key = ?"
    return database.execute(query, (seat_code_hash(code), name_key(name))).rowcount > 0


def release(name: str, database: sqlite3.Connection) -> bool:
    """Free a name for anybody to take anew. The row stays, since finished games refer to it."""
    query = (
        "UPDATE players SET name_key = NULL, token_hash = NULL, code_hash = NULL, ssh_key = NULL "
        "WHERE name_key = ?"
    )
    return database.execute(query, (name_key(name),)).rowcount > 0


def released(database: sqlite3.Connection) -> list[Player]:
    rows = database.execute("SELECT id, name FROM players WHERE name_key IS NULL")
    return [Player(*row) for row in rows]


def _register(claim: Claim, date: float, database: sqlite3.Connection) -> Player:
    cursor = database.execute(
        "INSERT INTO players (name, name_key, token_hash, code_hash, seen) VALUES (?, ?, ?, ?, ?)",
        (claim.name, name_key(claim.name), *claim.fresh_hashes(), date),
    )
    return Player(cursor.lastrowid or 0, claim.name)


def _redeem(claim: Claim, owner: Player | None, database: sqlite3.Connection) -> Player:
    """Log in by seat code. The old token, code and key stop working: they may be stolen."""
    row = database.execute(
        "SELECT id, name FROM players WHERE id = ? AND code_hash = ?",
        (owner and owner.id, claim.code_hash),
    ).fetchone()
    if row is None:
        raise RefusedError(Reason.WRONG_SEAT_CODE, name=claim.name)
    query = "UPDATE players SET token_hash = ?, code_hash = ?, ssh_key = NULL WHERE id = ?"
    database.execute(query, (*claim.fresh_hashes(), row[0]))
    return Player(*row)


def _holder_of(token: str, database: sqlite3.Connection) -> Player | None:
    query = "SELECT id, name FROM players WHERE token_hash = ?"
    row = database.execute(query, (_hash(token),)).fetchone()
    return None if row is None else Player(*row)


def _hash(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
