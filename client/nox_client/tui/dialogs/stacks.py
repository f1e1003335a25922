"""The cards still unseen, and the covered ones. Those were played in the open."""

from collections.abc import Callable, Iterator

from nox_client.tui.dialogs.dialog import Sheet
from nox_client.tui.drawing.canvas import Line
from nox_client.tui.drawing.palette import Palette
from nox_client.tui.drawing.phrases import mark, spans
from nox_client.tui.keys import key
from nox_client.wording.narration import CardName, Figure, Phrase, joined, unseen_cards, who
from nox_protocol.game.cards import NUMBERS
from nox_protocol.game.kitty import Stack
from nox_protocol.wire.events import View


class StacksDialog(Sheet):
    HEADING = "Unseen cards, and the stacks"
    BINDINGS = [*Sheet.BINDINGS, key("i", "close")]

    def __init__(self, view: Callable[[], View], *, ended: bool = False) -> None:
        super().__init__()
        self._view = view
        self._ended = ended

    def lines(self, palette: Palette) -> Iterator[Line]:
        view = self._view()
        kitties = [seat.kitty for seat in view.seats]
        if self._ended and view.ending is not None:
            kitties = list(view.ending.kitties)
        if not self._ended:
            yield from _unseen(view, palette)
        for seat, stacks in enumerate(kitties):
            yield [mark(seat, palette), *spans((who(view, seat),), palette)]
            phrase = joined(map(_stack, stacks), "  │  ") or ("no cards yet",)
            yield spans(("  ", *phrase), palette, palette.muted)


def _unseen(view: View, palette: Palette) -> Iterator[Line]:
    left = unseen_cards(view)
    yield [("Still in the deck or in other hands:", palette.muted)]
    for cards in NUMBERS.values():
        counts: list[Phrase] = [
            (" " * (card < 10), CardName(card), " ×", Figure(left[card]) if left[card] else "0")
            for card in cards
        ]
        yield spans(joined(counts, "  "), palette, palette.muted)
    yield []


def _stack(stack: Stack) -> Phrase:
    top, *covered = reversed(stack)
    return (CardName(top), f" on {' '.join(map(str, covered))}" if covered else "")
