"""The server's own secret, and all that is derived from it."""

import hmac
import sqlite3
from hashlib import sha256
from random import Random


class Keyring:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self.server_id = self._derive("id", "")[:32]

    @staticmethod
    def load(database: sqlite3.Connection, entropy: Random) -> "Keyring":
        """The secret lives in the database, so a restored backup is the same server."""
        if row := database.execute("SELECT secret FROM server").fetchone():
            return Keyring(row[0])
        secret = entropy.randbytes(32)
        database.execute("INSERT INTO server VALUES (?)", (secret,))
        return Keyring(secret)

    def seal(self, label: str) -> str:
        return self._derive("seal", label)

    def _derive(self, purpose: str, text: str) -> str:
        return hmac.new(self._secret, f"{purpose}:{text}".encode(), sha256).hexdigest()
