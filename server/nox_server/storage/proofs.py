"""Tokens, doors' keys and seat codes: the ways to prove being a person. Only hashes are kept."""

import sqlite3
from hashlib import sha256
from random import Random
from typing import NamedTuple

from nox_protocol.wire.exchange import seat_code_hash, seat_code_label, seat_code_symbols
from nox_server.state import seat_codes
from nox_server.state.player import Device, Player

MOST_OF_A_KIND = 100
"""For one person. Beyond it the one that has gone unused for longest stops working."""


class Holder(NamedTuple):
    player: Player
    alias: str | None


def holders(device: Device, database: sqlite3.Connection) -> list[Holder]:
    """The people whom `device` proves, the latest to use it first."""
    rows = database.execute(
        "SELECT id, name, alias FROM proofs JOIN players ON id = player "
        "WHERE hash = ? AND kind = ? ORDER BY used DESC",
        (_hash(device), device.kind),
    )
    return [Holder(Player(number, name), alias) for number, name, alias in rows]


def add_device(
    player: Player, device: Device, code: str, date: float, database: sqlite3.Connection
) -> None:
    _add(player, device.kind, _hash(device), date, database)
    _entrust(code, player, device, database)


def note_use(
    player: Player, device: Device, alias: str | None, date: float, database: sqlite3.Connection
) -> None:
    """Without an `alias` the old one stays. A token's date is to the day, to spare writes."""
    database.execute(
        "UPDATE proofs SET used = :now, alias = ifnull(:alias, alias) "
        "WHERE hash = :hash AND player = :id "
        "AND (kind = 'key' OR used < :now - 86400 OR alias IS NOT :alias)",
        {"now": date, "alias": alias, "hash": _hash(device), "id": player.id},
    )


def code_hashes(player: Player, database: sqlite3.Connection) -> list[bytes]:
    query = "SELECT hash FROM proofs WHERE player = ? AND kind = 'code' ORDER BY used"
    return [each for (each,) in database.execute(query, (player.id,))]


def add_code(player: Player, code: str, date: float, database: sqlite3.Connection) -> None:
    _add(player, "code", seat_code_hash(code), date, database)


def new_code(player: Player, entropy: Random, date: float, database: sqlite3.Connection) -> str:
    """Add a code to the person's others, with a label that none of them has."""
    taken = set(map(seat_code_label, code_hashes(player, database)))
    while seat_code_label(seat_code_hash(code := seat_codes.make(entropy.randbytes(16)))) in taken:
        pass
    add_code(player, code, date, database)
    return code


def code_for(
    player: Player, device: Device, entropy: Random, date: float, database: sqlite3.Connection
) -> str:
    """The code with which the device signed in. One that has none yet gets a new one."""
    query = "SELECT code FROM proofs WHERE hash = ? AND player = ?"
    row = database.execute(query, (_hash(device), player.id)).fetchone()
    masked: bytes = (row and row[0]) or b""
    for hash in code_hashes(player, database) if masked else ():
        if seat_code_hash(code := _mask(masked, hash, device).decode("latin-1")) == hash:
            return seat_codes.written(code)
    code = new_code(player, entropy, date, database)
    _entrust(code, player, device, database)
    return code


def sign_out_others(
    player: Player, device: Device, entropy: Random, date: float, database: sqlite3.Connection
) -> str:
    """Returns the person's new code."""
    query = "DELETE FROM proofs WHERE player = ? AND hash != ?"
    database.execute(query, (player.id, _hash(device)))
    return code_for(player, device, entropy, date, database)


def _add(player: Player, kind: str, hash: bytes, date: float, database: sqlite3.Connection) -> None:
    row = {"hash": hash, "id": player.id, "kind": kind, "now": date, "most": MOST_OF_A_KIND}
    database.execute(
        "INSERT INTO proofs (hash, player, kind, used) VALUES (:hash, :id, :kind, :now) "
        "ON CONFLICT (hash, player) DO UPDATE SET used = :now",
        row,
    )
    database.execute(
        "DELETE FROM proofs WHERE player = :id AND hash IN (SELECT hash FROM proofs "
        "WHERE player = :id AND kind = :kind AND hash != :hash "
        "ORDER BY used DESC LIMIT -1 OFFSET :most - 1)",
        row,
    )


def _entrust(code: str, player: Player, device: Device, database: sqlite3.Connection) -> None:
    masked = _mask(seat_code_symbols(code).encode(), seat_code_hash(code), device)
    query = "UPDATE proofs SET code = ? WHERE hash = ? AND player = ?"
    database.execute(query, (masked, _hash(device), player.id))


def _mask(code: bytes, code_hash: bytes, device: Device) -> bytes:
    """Its own inverse. With the hash in it, no pad is used for two codes."""
    pad = sha256(f"mask:{code_hash.hex()}:{device.secret}".encode()).digest()
    return bytes(a ^ b for a, b in zip(code, pad, strict=False))


def _hash(device: Device) -> bytes:
    known_by = device.secret.partition(" ")[0] if device.kind == "key" else device.secret
    return sha256(known_by.encode()).digest()
