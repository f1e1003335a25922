"""The server's own secret, and all that is derived from it."""

import hmac
import sqlite3
from hashlib import sha256
from random import Random

from nox_protocol.wire.limits import KEY_DIGITS
from nox_server.state import seat_codes


class ServerSecret:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self.server_id = self._derive("id", "")[:32]

    @staticmethod
    def load(database: sqlite3.Connection, entropy: Random) -> "ServerSecret":
        """Read or create the secret. It is in the database, so a backup is the same server."""
        if row := database.execute("SELECT secret FROM server").fetchone():
            return ServerSecret(row[0])
        secret = entropy.randbytes(32)
        database.execute("INSERT INTO server VALUES (?)", (secret,))
        return ServerSecret(secret)

    def seal(self, label: str) -> str:
        return self._derive("seal", label)

    def token(self, attempt: str) -> str:
        """A login token. The same attempt gets the same, so a lost `welcome` loses no name."""
        return self._derive("token", attempt)

    def seat_code(self, token: str) -> str:
        return seat_codes.make(bytes.fromhex(self._derive("code", token)))

    def browser_proof(self, key: str, password: str) -> str:
        return self._derive("browser", f"{key}:{password}")

    def invitation_key(self, password: str) -> str:
        """The key in an invitation. It is all digits, which any keyboard has and no code does."""
        return str(int(self._derive("key", password), 16))[-KEY_DIGITS:]

    def _derive(self, purpose: str, text: str) -> str:
        return hmac.new(self._secret, f"{purpose}:{text}".encode(), sha256).hexdigest()
