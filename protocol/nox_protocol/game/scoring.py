"""The variants, which differ only in who scores a round and how long the game is."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

VariantName = Literal["standard", "harsh"]
Target = Annotated[int, Meta(ge=10, le=500)]
Points = tuple[int, ...]
"""One number for each seat."""


class Variant(Struct, frozen=True):
    name: VariantName
    target: int
    points: Callable[[Sequence[int]], Points]
    """From the worth of each kitty to what each seat scores."""


def _everyone_scores(worths: Sequence[int]) -> Points:
    return tuple(worths)


def _only_the_best_scores(worths: Sequence[int]) -> Points:
    best = max(worths)
    return tuple([worth if worth == best else 0 for worth in worths])


VARIANTS: dict[VariantName, Variant] = {
    "standard": Variant("standard", 150, _everyone_scores),
    "harsh": Variant("harsh", 100, _only_the_best_scores),
}


def add_points(totals: Points, points: Points) -> Points:
    return tuple([total + gained for total, gained in zip(totals, points, strict=True)])


def winners(totals: Points, target: int) -> tuple[int, ...]:
    """The seats that share the win, or none while every total is short of `target`."""
    best = max(totals)
    if best < target:
        return ()
    return tuple([seat for seat, total in enumerate(totals) if total == best])


def leaders(totals: Sequence[int]) -> tuple[int, ...]:
    """The seats with the highest total, if anybody has scored."""
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals) > 0)
