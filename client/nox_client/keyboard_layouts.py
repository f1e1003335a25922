"""Reads a command typed on another keyboard layout as the American keys in the same places."""

import unicodedata

_AMERICAN = "qwertyuiopasdfghjklzxcvbnm"
# The same keys, with a dot where a layout has no letter of its own.
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian and Belarusian": "........ў..і..............",
    "Greek": ".ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "..קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر.ىة",
    "Persian": "............ی......ظطزرذدپ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    "Thai": "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
    "Georgian": "ქწერტყუიოპასდფგჰჯკლზხცვბნმ",
    "Turkish": ".......ı..................",
}
_LETTERS = {"؟": "?", "İ": "i"} | {
    own: american
    for letters in _LAYOUTS.values()
    for own, american in zip(letters, _AMERICAN, strict=True)
    if own != "."
}
# French, Czech, Slovak and Lithuanian keyboards need Shift for a digit.
_NUMBER_ROW = {
    key: digit for digit, keys in {"1": "&+ą", "2": "éěľč", "3": '"šę'}.items() for key in keys
}


def as_american(typed: str) -> str:
    """For commands and codes, never for names or chat."""
    return "".join(map(_american, typed))


def as_command_key(character: str) -> str:
    return _NUMBER_ROW.get(character) or _american(character)


def _american(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    # An input method's full-width letters are the ordinary ones once normalised.
    known = _LETTERS.get(character) or _LETTERS.get(character.lower())
    return known or unicodedata.normalize("NFKC", character)


def as_code(typed: str) -> str:
    """A table's or a tournament's, in the form in which the server gives it."""
    return "".join(filter(str.isalnum, as_american(typed))).upper()[:64]
