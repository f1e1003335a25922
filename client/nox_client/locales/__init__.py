"""The languages that Nox speaks, and which of them a reader gets."""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from typing import NamedTuple

from nox_client.language import ENGLISH, Language

NAMES = {
    "en": "English",
    "de": "Deutsch",
    "fr": "Français",
    "es": "Español",
    "ru": "Русский",
    "zh_TW": "繁體中文",
}
"""Each in its own language. A terminal that can show the name and `_ALSO_NEEDS` can show it."""
_ALSO_NEEDS = {"de": "äöüß", "fr": "éèêà«»", "es": "áíóú¿¡"}
_TRADITIONAL = {"tw", "hk", "mo", "hant"}


def code_for(*wishes: str) -> str | None:
    """The first that Nox speaks. Each is a locale, a browser's tag or a language's own name."""
    by_name = {name.casefold(): code for code, name in NAMES.items()}
    for wish in (each.strip().casefold() for each in wishes):
        language, *rest = re.split("[-_.@]", wish)
        if language == "zh" and "hans" not in rest and _TRADITIONAL.intersection(rest):
            return "zh_TW"
        if found := language if language in NAMES else by_name.get(wish):
            return found
    return None


@cache
def load(code: str, touch: bool = False) -> Language:
    if code == "en":
        return ENGLISH._replace(touch=touch)
    with Path(__file__).with_name(f"{code}.mo").open("rb") as compiled:
        return Language(GNUTranslations(compiled), code, touch)


@cache
def shown_in(encoding: str) -> list[str]:
    def can_show(letters: str) -> bool:
        return letters.encode(encoding, "ignore").decode(encoding) == letters

    return [code for code, name in NAMES.items() if can_show(name + _ALSO_NEEDS.get(code, ""))]


class Reader(NamedTuple):
    """What is known of somebody's language, apart from their settings."""

    usual: Language = ENGLISH
    """Their device's."""
    chosen: str | None = None
    """For as long as it is not known whose settings this choice belongs in."""
    encoding: str = "utf-8"

    @staticmethod
    def wishing(
        wishes: Iterable[str], chosen: str | None, encoding: str = "utf-8", *, touch: bool = False
    ) -> "Reader":
        shown = (code for code in map(code_for, wishes) if code in shown_in(encoding))
        return Reader(load(next(shown, None) or "en", touch), chosen, encoding)

    def language(self, preferred: str | None) -> Language:
        code = self.chosen or preferred
        if code is None or code not in shown_in(self.encoding):
            return self.usual
        return load(code, self.usual.touch)
