"""Large letters and digits, three rows high, drawn with half blocks."""

from functools import cache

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
    "E": "#### #... ###. #... ####",
    "G": ".### #... #.## #..# .###",
    "I": "### .#. .#. .#. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".###. #...# #...# #...# .###.",
    "R": "###. #..# ###. #.#. #..#",
    "U": "#...# #...# #...# #...# .###.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    " ": ".. .. .. .. ..",
}
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


@cache
def large(text: str, ascii: bool = False) -> tuple[str, ...]:
    if ascii:
        return ("", " ".join(text), "")
    pixels = [".".join(row) for row in zip(*(_GLYPHS[c].split() for c in text), strict=True)]
    pixels.append("." * len(pixels[0]))
    return tuple(
        "".join(_HALVES[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    )
