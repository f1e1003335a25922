"""What every exercise has: a position, a task, and a verdict on the latest move."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from nox_client.language import Words, _
from nox_protocol.game.move import Move
from nox_protocol.wire.events import View


class Judgement(NamedTuple):
    good: bool
    text: Words


class Exercise(ABC):
    view: View
    title: Words
    text: Words = ""
    """The task, or after a move the explanation."""
    judgement: Judgement | None = None
    takes_move = True
    why_no_move: Words = _("It is not your turn.")

    @abstractmethod
    def play(self, move: Move) -> None:
        """Raises ClientError or IllegalMoveError."""
