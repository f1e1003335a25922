"""Large letters and digits, at least three rows high, drawn with block characters."""

from functools import cache
from itertools import cycle

_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": "# # # # #",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".###. #...# #...# #...# .###.",
    "P": "###. #..# ###. #... #...",
    "Q": ".###. #...# #.#.# #..#. .##.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#...# #...# #...# #...# .###.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "Б": "#### #... ###. #..# ###.",
    "Г": "#### #... #... #... #...",
    "Д": "..##. .#.#. .#.#. ##### #...#",
    "И": "#...# #..## #.#.# ##..# #...#",
    "П": "#### #..# #..# #..# #..#",
    "Ц": "#..#. #..#. #..#. ##### ....#",
    "Ы": "#...# #...# ##..# #.#.# ##..#",
    " ": ".. .. .. .. ..",
}
_GLYPHS |= {own: _GLYPHS[alike] for own, alike in zip("АВЕКМНОРСТХ", "ABEKMHOPCTX", strict=True)}
_SERIFED_ONE = ".#. ##. .#. .#. ###"
# By the quarters of a cell that are filled: top left, top right, bottom left, bottom right.
_QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"


def large(text: str, ascii: bool = False) -> tuple[str, ...]:
    """Text with a letter that has no large form is spaced out instead."""
    if ascii or not _GLYPHS.keys() >= set(text):
        return "", " ".join(text), ""
    return _drawn(text, (2, 2, 2), 1, None)


def largest(text: str, width: int, height: int) -> tuple[str, ...]:
    """A card's number, centred in `width`. Every number gets the same size, that of 15."""
    scale = max(min((width - 2) // 5, 2 * height // 5), 1)
    columns = (2 * scale,) * 3 if width > 5 else (1, 2, 1)
    return _drawn(text, columns, scale, width, serifs=width >= 7 * scale + 2)


@cache
def _drawn(
    text: str, columns: tuple[int, ...], scale: int, width: int | None, serifs: bool = True
) -> tuple[str, ...]:
    """A dot is `columns` half cells wide, and `scale` half cells high."""
    glyphs = [(_SERIFED_ONE if c == "1" and serifs else _GLYPHS[c]).split() for c in text]
    rows = [
        ("." * columns[0]).join("".join(map(str.__mul__, part, cycle(columns))) for part in parts)
        for parts in zip(*glyphs, strict=True)
        for _ in range(scale)
    ]
    halves = 2 * width if width else len(rows[0])
    # Large dots lie on whole cells, where fonts leave no seams.
    left = max(halves - len(rows[0]), 0) // 2
    left -= left % 2 * (scale > 1)
    bits = [
        ("." * left + row).ljust(halves, ".").replace("#", "1").replace(".", "0")
        for row in [*rows, ""]
    ]
    return tuple(
        "".join(_QUARTERS[int(top[x : x + 2] + low[x : x + 2], 2)] for x in range(0, halves, 2))
        for top, low in zip(bits[::2], bits[1::2], strict=False)
    )
