"""What sort of move a puzzle's answer is."""

from typing import Literal

from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position

Theme = Literal["ending", "stopping", "merging", "spoiling", "building"]
Kind = Literal["own stack", "own cover", "rival's stack", "rival's cover"]


def theme_of(position: Position, move: Move) -> Theme:
    """The first that fits."""
    outcome = position.outcome(move)
    before, after = position.kitties[move.seat], outcome.kitties[move.seat]
    if outcome.points is not None:
        return "ending"
    if len(after.tops) < len(before.tops):
        return "stopping" if len(before.tops) == FULL_KITTY - 1 else "merging"
    return "building" if move.seat == position.you else "spoiling"


def kind_of(move: Move, you: int = 0) -> Kind:
    if move.onto in (None, move.card):
        return "own stack" if move.seat == you else "rival's stack"
    return "own cover" if move.seat == you else "rival's cover"
