"""Telling a seat code from a name, in a line that may be either."""

import re
from itertools import chain, pairwise


def as_seat_code(typed: str) -> str | None:
    """`typed` if it has the form of a seat code: two groups of four, with a digit among them."""
    match = re.fullmatch(
        "([2-9A-HJKMNP-TV-Z]{4})[- ]?([2-9A-HJKMNP-TV-Z]{4})", typed.strip().upper()
    )
    return f"{match[1]}-{match[2]}" if match and re.search("[2-9]", typed) else None


def seat_code_in(typed: str) -> str | None:
    """The part of a line that is meant as a seat code, as in "yes 2WTD-EHMH"."""
    parts = _parts(typed)
    return next(chain(filter(as_seat_code, parts), filter(resembles_seat_code, parts)), None)


def may_hold_seat_code(typed: str) -> bool:
    return any(map(resembles_seat_code, _parts(typed)))


def resembles_seat_code(typed: str) -> bool:
    """Even with a slip of the finger. "Anna1990" and "Mary-Jane" do not."""
    symbols = "".join(filter(str.isalnum, typed))
    if not (symbols.isascii() and 7 <= len(symbols) <= 9):
        return False
    grouped = re.fullmatch(r"\w{3,5}\W\w{3,5}", typed.strip())
    if grouped and "-" in typed and typed.isupper():
        return True
    if typed.isupper() or (grouped and "-" in typed):
        return any(map(str.isdigit, symbols))
    return not typed[:1].isupper() and bool(re.search("[0-9][a-z]", symbols, re.IGNORECASE))


def _parts(typed: str) -> list[str]:
    """A code may be typed as one word or as two."""
    words = typed.split()
    return [typed, *words, *map(" ".join, pairwise(words))]
