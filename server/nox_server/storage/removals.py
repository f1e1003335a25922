"""What a host's removal needs beyond its table: who shares a device, and who is yet to hear."""

import sqlite3
from hashlib import sha256

from nox_protocol.wire.reasons import Reason

_DEVICES_OF_A_PERSON = 100


def sharing(device: str | None, database: sqlite3.Connection) -> set[int]:
    """All who have played on `device`."""
    query = "SELECT player FROM device_users WHERE device = ?"
    return {each for (each,) in database.execute(query, (_hash(device),))} if device else set()


def note_device(player: int, device: str, database: sqlite3.Connection) -> None:
    database.execute(
        "INSERT OR IGNORE INTO device_users SELECT :device, :id "
        "WHERE (SELECT count(*) FROM device_users WHERE player = :id) < :most",
        {"device": _hash(device), "id": player, "most": _DEVICES_OF_A_PERSON},
    )


def untold(player: int, database: sqlite3.Connection) -> Reason | None:
    row = database.execute("SELECT reason FROM untold WHERE player = ?", (player,)).fetchone()
    return Reason.__members__.get(row[0]) if row else None


def keep_untold(player: int, reason: Reason, database: sqlite3.Connection) -> None:
    database.execute("REPLACE INTO untold VALUES (?, ?)", (player, reason.name))


def mark_told(player: int, database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM untold WHERE player = ?", (player,))


def _hash(device: str) -> bytes:
    return sha256(f"device:{device}".encode()).digest()
