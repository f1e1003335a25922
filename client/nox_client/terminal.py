"""What the environment says about the terminal."""

import os
import sys
import unicodedata
from typing import Literal

Depth = Literal["none", "basic", "rich"]


def can_draw() -> bool:
    return os.isatty(0) and os.isatty(1) and os.environ.get("TERM", "").lower() != "dumb"


def colour_depth() -> Depth:
    if os.environ.get("NO_COLOR"):
        return "none"
    # The same signs that Rich goes by when it picks the escape sequences.
    truecolour = os.environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit")
    many = os.environ.get("TERM", "").strip().lower().endswith(("-256color", "-kitty"))
    return "rich" if truecolour or many or sys.platform == "win32" else "basic"


def wants_ascii() -> bool:
    """True if a locale is named and is not UTF-8. SSH often names none, on a UTF-8 terminal."""
    ctype = os.environ.get("LC_CTYPE")
    if ctype == "C.UTF-8" or (sys.flags.utf8_mode and ctype in ("C.utf8", "UTF-8")):
        # Python, or a launcher written in it, puts these there on finding the C locale.
        ctype = None
    locale = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG")
    return bool(locale) and "utf8" not in str(locale).lower().replace("-", "")


def ascii_letter(character: str) -> str:
    """The letter without its accent, or a question mark."""
    base = unicodedata.normalize("NFKD", character)[0]
    return base if base.isascii() else "?"
