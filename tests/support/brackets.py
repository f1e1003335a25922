"""Made-up languages that mark every translated message, to show what is not."""

import re
from gettext import NullTranslations
from string import ascii_letters

from nox_client.language import Language


class _Bracketing(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


BRACKETS = Language(_Bracketing())


def bare_english(text, allowed=()):
    """The words of two letters or more outside all brackets, but for `allowed` names and codes."""
    depth, outside = 0, ""
    for piece in re.split("([⟦⟧])", text):
        depth = max(depth + (piece == "⟦") - (piece == "⟧"), 0)
        outside += " " if depth else piece
    for name in sorted(filter(outside.__contains__, allowed), key=len, reverse=True):
        outside = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", " ", outside)
    return re.findall("[A-Za-z]{2,}", outside)


_CYRILLIC = "".join(chr(start + n) for start in (0x430, 0x410) for n in range(26))


class _Transliterating(NullTranslations):
    def gettext(self, message):
        table = str.maketrans(ascii_letters, _CYRILLIC)
        pieces = re.split(r"({\w+})", message)
        return "".join(each if n % 2 else each.translate(table) for n, each in enumerate(pieces))

    ngettext, pgettext = _Bracketing.ngettext, _Bracketing.pgettext


CYRILLIC = Language(_Transliterating())
"""For screens, which wrap and clip a sentence and so would part it from its brackets."""


def read_back(text):
    """From `CYRILLIC` to English."""
    return text.translate(str.maketrans(_CYRILLIC, ascii_letters))
