"""Seat codes: short secrets that let a person sign in on another device."""

from hashlib import sha256

# Without 0, 1, I, L, O and U, which are misread.
_SYMBOLS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8


def make(randomness: bytes) -> str:
    number = int.from_bytes(randomness, "big")
    symbols = [_SYMBOLS[number // len(_SYMBOLS) ** n % len(_SYMBOLS)] for n in range(_LENGTH)]
    if not any(map(str.isdigit, symbols)):
        # MARG-ARET could be a name.
        return make(sha256(randomness).digest())
    return written("".join(symbols))


def written(symbols: str) -> str:
    return f"{symbols[:4]}-{symbols[4:]}"
