"""How both ends show that they know a password or a seat code, without sending it.

It is SPAKE2, bound to the certificate that each end sees. So an impostor gets one guess for each
exchange, nothing to search through later, and cannot pass the exchange on to the real server.
"""

import hmac
import unicodedata
from collections.abc import Callable
from hashlib import sha256
from typing import Literal, NamedTuple

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason


class Confirmations(NamedTuple):
    """What each end sends. The ends agree on both only if they began with the same secret."""

    client: str
    server: str


class Exchange:
    def __init__(
        self,
        end: Literal["client", "server"],
        secret: bytes,
        fingerprint: str,
        entropy: Callable[[int], bytes],
    ) -> None:
        # Imported here, because it is slow to load and most logins need no secret.
        from spake2 import SPAKE2_A, SPAKE2_B  # type: ignore[import-untyped]

        side = SPAKE2_A if end == "client" else SPAKE2_B
        self._spake = side(secret, idA=b"nox", idB=fingerprint.encode(), entropy_f=entropy)
        self.share: str = self._spake.start().hex()

    def finish(self, other_share: str) -> Confirmations:
        try:
            key = self._spake.finish(bytes.fromhex(other_share))
        except Exception as error:
            # The library's errors for a bad share have no common class.
            raise RefusedError(Reason.BAD_SHARE) from error
        return Confirmations(
            *(hmac.digest(key, end, sha256).hex() for end in (b"client", b"server"))
        )


def password_hash(password: str) -> bytes:
    return sha256(unicodedata.normalize("NFC", password.strip()).encode(errors="replace")).digest()


def seat_code_symbols(code: str) -> str:
    return "".join(filter(str.isalnum, code.upper()))


def seat_code_hash(code: str) -> bytes:
    return sha256(seat_code_symbols(code).encode()).digest()


def seat_code_label(code_hash: bytes) -> int:
    """Says which of a person's codes an exchange is about."""
    return code_hash[0]
