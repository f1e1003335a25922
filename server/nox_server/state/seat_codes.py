"""Seat codes: short secrets that let a person take their name to another device."""

from hashlib import sha256

# Without 0, 1, I, L, O and U, which are misread.
_SYMBOLS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8


def make(randomness: bytes) -> str:
    number = int.from_bytes(randomness, "big")
    symbols = [_SYMBOLS[number // len(_SYMBOLS) ** n % len(_SYMBOLS)] for n in range(_LENGTH)]
    if not any(map(str.isdigit, symbols)):
        # One question takes a name or a code, and MARG-ARET could be either.
        return make(sha256(randomness).digest())
    return "".join([*symbols[:4], "-", *symbols[4:]])
