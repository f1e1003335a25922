"""The covered cards. They were played in the open, so anyone may look."""

from collections.abc import Callable, Iterator

from nox_client.tui.dialogs.dialog import Sheet
from nox_client.tui.drawing.canvas import Line
from nox_client.tui.drawing.palette import Palette
from nox_client.tui.drawing.phrases import spans
from nox_client.tui.keys import key
from nox_client.wording.narration import CardName, Phrase, joined
from nox_protocol.game.kitty import Stack
from nox_protocol.wire.events import View


class StacksDialog(Sheet):
    HEADING = "Inside the stacks, top card first"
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
        for seat, stacks in zip(view.seats, kitties, strict=True):
            yield [(seat.name, f"bold {palette.text}")]
            phrase = joined(map(_stack, stacks), "  │  ") or ("no cards yet",)
            yield spans(("  ", *phrase), palette, palette.muted)


def _stack(stack: Stack) -> Phrase:
    top, *covered = reversed(stack)
    return (CardName(top), f" on {' '.join(map(str, covered))}" if covered else "")
