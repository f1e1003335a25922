"""Names that a person could take for each other, by Unicode's confusables data (UTS #39)."""

import pkgutil
from functools import cache
from unicodedata import normalize

import msgspec

from nox_protocol.wire.text import name_key, without_invisibles


class _Glyph(msgspec.Struct, gc=False):
    c: str


def shapes_of(name: str) -> set[str]:
    """The skeletons of a name as written, in small letters and in capitals.

    Two names are the same if they share one. A single skeleton for all three would join i, I, l
    and L, and so Lisa and Ilsa.
    """
    spellings = without_invisibles(name), name_key(name), without_invisibles(name.upper())
    return {f"{number}{_skeleton(spelling)}" for number, spelling in enumerate(spellings)}


def look_alike(name: str, other: str) -> bool:
    return not shapes_of(name).isdisjoint(shapes_of(other))


def _skeleton(text: str) -> str:
    # Twice, because what a character stands for can itself be decomposed or confused.
    once = normalize("NFD", text).translate(_prototypes())
    return normalize("NFD", normalize("NFKD", once).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """What each confusable character stands for."""
    # The library has no skeletons, and importing it would keep 6 MB of character names for good.
    data = pkgutil.get_data("confusable_homoglyphs", "confusables.json") or b""
    listed = msgspec.json.decode(data, type=dict[str, list[_Glyph]])
    prototypes = {}
    # Each pair is listed both ways round, so a prototype is the one with the most partners.
    for glyph, (first, *_) in listed.items():
        prototype = min(glyph, first.c, key=lambda g: (-len(listed[g]), -len(_bare(g)), g))
        if prototype != glyph and len(_bare(glyph)) == 1:
            prototypes[ord(_bare(glyph))] = _bare(prototype)
    return prototypes


def _bare(glyph: str) -> str:
    """`glyph` without the direction marks that the data puts around right-to-left text."""
    return glyph.strip("\u200e")
