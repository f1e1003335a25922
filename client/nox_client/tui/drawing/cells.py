"""Text measured in terminal cells."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import get_character_cell_size

# Terminals disagree on how wide an emoji is once these follow it, so they are not drawn.
_MODIFIERS = {*"\u200c\u200d\ufe0e\ufe0f\u20e3", *map(chr, range(0x1F3FB, 0x1F400))}
_FLAG_LETTERS = {chr(0x1F1E6 + index): chr(ord("A") + index) for index in range(26)}
_STEADY = str.maketrans(dict.fromkeys(_MODIFIERS) | _FLAG_LETTERS)
_PAD = "\u2800"
_SYMBOLS = re.compile("[·×•…←-↓─-◼★♥♪♠♣]")
_padding = False


def pad_ambiguous_letters() -> None:
    """For a terminal that draws letters such as é and я two cells wide, where Textual counts one.

    A pad then stands in the second cell, until `without_padding` takes it out on the way.
    """
    global _padding
    _padding = True
    cells_of.cache_clear()


def without_padding(output: str) -> str:
    return re.sub(f"(?<=[^ -~]){_PAD}", "", output) if _padding else output


def _padded(character: str) -> str:
    ambiguous = unicodedata.east_asian_width(character) == "A" and not _SYMBOLS.match(character)
    return character + _PAD * (ambiguous and get_character_cell_size(character) == 1)


@lru_cache(maxsize=1024)
def cells_of(text: str) -> tuple[str, ...]:
    """One string for each cell. The right half of a wide character is an empty string."""
    if text.isascii():
        return tuple(text)
    cells: list[str] = []
    for character in steady(text):
        width = get_character_cell_size(character)
        if character == _PAD and _padding:
            cells[-1:] = [cells[-1] + _PAD, ""]
        elif width:
            cells += [character, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return tuple(cells)


def steady(text: str) -> str:
    """`text` in a form on whose width terminals agree."""
    known = (c for c in text.translate(_STEADY) if unicodedata.category(c) != "Cn")
    return "".join((_padded(c) for c in known if c != _PAD) if _padding else known)


def width_of(text: str) -> int:
    return len(cells_of(text))


def centred(text: str, width: int) -> str:
    return text.center(width + len(text) - width_of(text))


def clip(text: str, width: int) -> str:
    """Shorten a name. A digit at its end stays, since that may be all that tells two apart."""
    cells = cells_of(text)
    if len(cells) <= width:
        return "".join(cells)
    end = f"…{cells[-1]}" if cells and cells[-1] in tuple("0123456789") and width > 2 else "…"
    kept = max(width - len(end), 0)
    return "".join(cells[: kept if not kept or cells[kept] else kept - 1]) + end[: max(width, 0)]
