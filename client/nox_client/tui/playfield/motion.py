"""A move as a few frames: the card travels, twins slide together, and a loss flashes."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from nox_client.replay.steps import Step
from nox_client.tui.playfield.layout import Layout
from nox_protocol.game.kitty import Kitty

FRAME_SECONDS = 0.03
_TRAVEL_FRAMES, _MERGE_FRAMES, _HIT_FRAMES = 6, 3, 3
LONGEST_SECONDS = FRAME_SECONDS * (_TRAVEL_FRAMES + _MERGE_FRAMES + _HIT_FRAMES)


class Sprite(NamedTuple):
    card: int
    at: Region


class Frame(NamedTuple):
    seat: int
    kitty: Kitty | None = None
    """What is drawn for that seat until the move is complete."""
    sprite: Sprite | None = None
    hit: bool = False


def frames_of(step: Step, start: Region, layout: Layout) -> Iterator[Frame]:
    """None at all if the kitty before the move is not known."""
    move, before = step.played, step.before
    if move.onto not in before.places(move.card) or before.full:
        return
    index = len(before.tops) if move.onto is None else before.tops.index(move.onto)
    target = layout.slot(move.seat, index)
    for at in _path(start, target, _TRAVEL_FRAMES):
        yield Frame(move.seat, before, Sprite(move.card, at))
    if before.merges(move.card, move.onto):
        twin = layout.slot(move.seat, before.tops.index(move.card))
        stacks = list(before.stacks)
        if move.onto is None:
            target, twin = twin, target
        else:
            stacks[index] += (move.card,)
        for at in _path(twin, target, _MERGE_FRAMES):
            yield Frame(
                move.seat,
                Kitty(tuple(stacks), Kitty.of(stacks).tops, before.worth),
                Sprite(move.card, at),
            )
    if move.worth_after < move.worth_before:
        yield from [Frame(move.seat, hit=True)] * _HIT_FRAMES


def _path(start: Region, end: Region, frames: int) -> Iterator[Region]:
    for frame in range(1, frames + 1):
        # Quick at first, and slowing as it lands.
        x, y = start.offset.blend(end.offset, 1 - (1 - frame / frames) ** 1.5)
        yield Region(x, y, *end.size)
