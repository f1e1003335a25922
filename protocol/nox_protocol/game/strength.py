"""How well a bot plays: eight strengths, of which four also have the name of a level."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

Level = Literal["easy", "medium", "hard", "expert"]
Strength = Annotated[int, Meta(ge=1, le=8)]
Kind = Level | Strength
"""A bot, by either."""

KINDS: tuple[Kind, ...] = ("easy", 2, 3, 4, 5, "medium", "hard", "expert")
"""Weakest first, each by its level if it has one."""
LOG_ODDS = {1: -5.76, 2: -4.29, 3: -3.05, 4: -1.77, 5: -0.89, 6: 0.0, 7: 1.17, 8: 1.63}
"""Of each strength's winning a standard duel against medium, as measured in docs/bots.md."""


def strength_of(kind: Kind) -> Strength:
    return kind if isinstance(kind, int) else KINDS.index(kind) + 1


def nearest_level(kind: Kind) -> Level:
    levels: tuple[Level, ...] = get_args(Level)
    return min(levels, key=lambda level: abs(strength_of(level) - strength_of(kind)))


def kind_named(word: str | None) -> Kind | None:
    """From a level or the digit of a strength."""
    return next((kind for n, kind in enumerate(KINDS, 1) if word in (kind, str(n))), None)
