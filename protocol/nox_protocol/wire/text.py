"""What people type, made safe to show in a terminal and to write to a log."""

import unicodedata

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import NAME_CHARACTERS, PASSWORD_CHARACTERS
from nox_protocol.wire.reasons import Reason

_CONTROL_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Format characters, but Persian spelling and many emoji need them.
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, yet they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
# Tibetan and Burmese stack this many; more only spills over the neighbouring lines.
_MOST_MARKS = 4


def harmless(text: str) -> str:
    """`text` on one line, with no control character and no pile of combining marks."""
    if text.isascii() and text.isprintable():
        return text.strip()
    kept: list[str] = []
    marks = 0
    for character in text:
        if character.isspace():
            character = " "
        elif _is_control(character):
            continue
        takes_no_room = character in _JOINERS or unicodedata.category(character)[0] == "M"
        marks = marks + 1 if takes_no_room else 0
        if marks <= _MOST_MARKS:
            kept.append(character)
    return "".join(kept).strip()


def is_visible(text: str) -> bool:
    return any(map(_draws_something, text))


def clean_name(typed: str) -> str:
    """The name as it is shown: trimmed and composed. Refuses a bad one with `bad_name`."""
    spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in typed).strip(" ")
    # Composing shrinks text at most fourfold, and is slow on a long pile of marks.
    name = unicodedata.normalize("NFC", spaced[: 4 * NAME_CHARACTERS + 1])
    if len(name) > NAME_CHARACTERS:
        raise RefusedError(Reason.NAME_TOO_LONG, most=NAME_CHARACTERS)
    if any(map(_is_control, name)):
        raise RefusedError(Reason.NAME_WITH_CONTROLS)
    if not is_visible(name):
        raise RefusedError(Reason.NAME_INVISIBLE)
    if harmless(name) != name:
        raise RefusedError(Reason.NAME_WITH_PILED_ACCENTS)
    return name


def clean_password(typed: str) -> str:
    """The password trimmed and composed. Refuses an impossible one with `bad_password`."""
    password = typed.strip()
    if not 0 < len(password) <= PASSWORD_CHARACTERS:
        raise RefusedError(Reason.PASSWORD_LENGTH, most=PASSWORD_CHARACTERS)
    if any(unicodedata.category(character) == "Cs" for character in password):
        # That is how Python passes on bytes that it could not decode, and msgpack refuses them.
        raise RefusedError(Reason.PASSWORD_NOT_TEXT)
    return unicodedata.normalize("NFC", password)


def in_groups(digits: str) -> str:
    """The text in groups of four characters, to be read out."""
    return " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))


def name_key(name: str) -> str:
    """A key equal for names that differ only in case, spacing, spelling or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return without_invisibles(folded)


def bare_key(name: str) -> str:
    """The key without its accents, for searching."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    return "".join(each for each in letters if not unicodedata.combining(each))


def without_invisibles(name: str) -> str:
    return " ".join("".join(c for c in name if not _is_ignorable(c)).split())


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in _CONTROL_CATEGORIES and character not in _JOINERS


def _is_ignorable(character: str) -> bool:
    return character in _JOINERS + _BLANKS + "\u034f" or "VARIATION SELECTOR" in unicodedata.name(
        character, ""
    )


def _draws_something(character: str) -> bool:
    category = unicodedata.category(character)
    # An emoji newer than this Python's Unicode tables counts as unassigned.
    new_emoji = category == "Cn" and "\U0001f000" <= character <= "\U0001faff"
    return (category[0] in "LNPS" or new_emoji) and character not in _BLANKS
