"""What each card would do in each place, so that a page can aim without asking."""

from collections.abc import Hashable, Iterator

from nox_client.language import Language, Words
from nox_client.sheets.board import Board
from nox_client.web.markup import macros
from nox_client.wording.narration import foretell_move
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.wire.events import View


class Previews:
    """One page's. A move changes one kitty and one card of a hand, and the rest is kept."""

    def __init__(self) -> None:
        self._drawn: dict[Hashable, str] = {}

    def parts(
        self, board: Board, position: Position, language: Language
    ) -> Iterator[tuple[str, str]]:
        view, draw, before = board.view, macros(language, "board"), self._drawn
        self._drawn = {}
        names = tuple(each.name for each in view.seats)
        for seat, kitty in enumerate(position.kitties):
            # What the end of the round would bring depends on the whole table.
            may_end = len(kitty.tops) == FULL_KITTY - 1 or not view.deck
            facts = language, seat, view.you, names, kitty, may_end and position
            lines = []
            for card in dict.fromkeys(view.hand if board.can_aim else ()):
                drawn = before.get((facts, card)) or draw.previews(
                    _told(view, position, seat, card)
                )
                lines.append(self._drawn.setdefault((facts, card), drawn))
            yield f"moves-{seat}", draw.moves(seat, lines)


def _told(
    view: View, position: Position, seat: int, card: int
) -> Iterator[tuple[Move, int, Words, Words]]:
    for onto in position.kitties[seat].places(card):
        outcome = position.outcome(move := Move(card, seat, onto))
        yield move, outcome.kitties[seat].worth, *foretell_move(view, move, outcome)
