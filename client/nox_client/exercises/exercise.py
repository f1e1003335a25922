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
    revealed = False
    """Whether the answer is on show."""
    compared: tuple[tuple[Move, str], ...] = ()
    """Moves to mark as "made" or "best"."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Raises ClientError or IllegalMoveError."""

    def reveal(self) -> None:
        """The person has asked for the answer."""
        self.revealed = True
