"""Reads words that are typed in the person's language as the English ones, which always work."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache

from nox_client.keyboard_layouts import as_american
from nox_client.language import Keyword, Language, WordKind

WORDS: dict[WordKind, str] = {
    "answer": "yes no",
    "move": "play card to on of the new stack kitty me seat blue green orange",
    "option": "standard harsh private public hints on off target timer reserve seconds seats "
    "players games name light dark motion bell easy medium hard expert strength suggested slow "
    "normal fast instant against and bots themes mixed ending stopping merging spoiling building "
    "without after older round all evening month year link next anyway now",
}
"""The commands' names are in the catalogue too."""
# Chinese has no spaces between its words.
_WIDE = "\u3400-\u9fff"


def _folded(word: str) -> str:
    """People leave accents out, and the dots of ё."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    return "".join(each for each in letters if not unicodedata.combining(each))


class Vocabulary:
    def __init__(
        self,
        language: Language,
        kind: WordKind,
        english: Collection[str],
        also: Collection[str] = (),
    ) -> None:
        """`also` has English words that are not translated."""
        self._meanings = {
            _folded(own): word
            for word in english
            for own in language.spellings(Keyword(kind, word))
        } | {word: word for word in (*english, *also)}
        wide = sorted(filter(re.compile(f"[{_WIDE}]").match, self._meanings), key=len)
        self._unspaced = re.compile("|".join(map(re.escape, wide[::-1])) or "(?!)")

    def word(self, typed: str) -> str:
        """One that it does not know is read as the keys of an American keyboard."""
        typed = typed.strip().rstrip(".!。！")
        return self._meanings.get(_folded(typed)) or as_american(typed).lower()

    def first_word(self, line: str) -> tuple[str, str]:
        """As it was typed, and the rest of the line."""
        if found := self._unspaced.match(line):
            return found[0], line[found.end() :].lstrip()
        first, _space, rest = line.partition(" ")
        return first, rest

    def line(self, typed: str, until: str = "") -> str:
        """Words that it does not know stay as they are, as does all that follows `until`."""
        words = re.compile(f"{self._unspaced.pattern}|[{_WIDE}]|[^\\s,.!，。！、{_WIDE}]+")
        pieces, at = [], 0
        for found in words.finditer(typed):
            meant = self._meanings.get(_folded(found[0]))
            pieces += [typed[at : found.start()], f" {meant} " if meant else found[0]]
            at = found.end()
            if meant == until:
                break
        read = "".join(pieces).replace("，", ",").replace("、", ",")
        return " ".join(f"{read}{typed[at:]}".split())


@cache
def vocabulary(language: Language, kind: WordKind) -> Vocabulary:
    return Vocabulary(language, kind, WORDS[kind].split())
