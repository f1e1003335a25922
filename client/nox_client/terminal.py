"""What the environment says about the terminal."""

import codecs
import locale
import os
import re
import sys
import unicodedata
from contextlib import suppress
from typing import Literal

_CODESETS = re.compile("utf-8|(iso8859|koi8|cp125|big5|gb|euc).*")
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


def encoding() -> str:
    """That of the locale. SSH often names none, on a UTF-8 terminal."""
    ctype = os.environ.get("LC_CTYPE")
    if ctype == "C.UTF-8" or (sys.flags.utf8_mode and ctype == "C.utf8"):
        # Python, or a launcher written in it, puts these there on finding the C locale.
        ctype = None
    name = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or "UTF-8"
    # By its name, because a guest's locale need not be installed here.
    codeset = locale.normalize(name).rpartition(".")[2].partition("@")[0]
    with suppress(LookupError):
        # Python has codecs too that no terminal uses, and a guest could name one.
        if _CODESETS.fullmatch(found := codecs.lookup(codeset).name):
            return found
    return "ascii"


def languages() -> list[str]:
    """The person's, with the one that they like best first."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    named = [each for name in names if (each := os.environ.get(name))]
    if sys.platform == "win32" and not named:
        from ctypes import windll

        named = [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return [*os.environ.get("LANGUAGE", "").split(":"), *named[:1]]


def shown_as(character: str, encoding: str) -> str:
    """Itself if the encoding has it, or else the letter without its accent, or a question mark."""
    if character.encode(encoding, "ignore"):
        return character
    base = unicodedata.normalize("NFKD", character)[0]
    return base if base.isascii() else "?"
