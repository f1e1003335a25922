"""The bottom line: the keys that work now. Each can be clicked instead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.geometry import Region
from textual.message import Message

from nox_client import browser
from nox_client.language import _
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import width_of
from nox_client.tui.drawing.palette import Palette
from nox_client.tui.drawing.phrases import plain
from nox_client.tui.keys import KeyHint
from nox_client.tui.widgets.canvas_widget import CanvasWidget

_KEPT_LONGEST = ("say", "onward", "close", "clock")


@dataclass
class KeyClicked(Message):
    action: str


def _cells(hint: KeyHint) -> int:
    return width_of(hint.key + hint.label) + 3 + 2 * bool(hint.unread)


def fitting(
    hints: Sequence[KeyHint], room: int, cells: Callable[[KeyHint], int], palette: Palette
) -> list[KeyHint]:
    """Whole hints only. Those that are left out are in the list of commands."""
    kept = [hint for hint in hints if not hint.minor]
    # With a keyboard, what is not shown still has its key.
    keyed = not browser.is_touched()
    if sum(map(cells, kept)) > room and keyed:
        kept = [hint for hint in kept if hint.name != "settings"]
    if sum(map(cells, kept)) <= room and (keyed or len(kept) == len(hints)):
        return kept
    needed = _KEPT_LONGEST if keyed else (*_KEPT_LONGEST, "leave")
    more = KeyHint("F2", plain(_("more"), palette), "palette")
    while kept and sum(map(cells, [*kept, more])) > room:
        kept.remove(min(reversed(kept), key=lambda hint: hint.name in needed))
    return [*kept, more]


class KeyBar(CanvasWidget[tuple[KeyHint, ...]]):
    def draw(self, canvas: Canvas, hints: Sequence[KeyHint]) -> None:
        hints = (
            [] if browser.is_touched() else fitting(hints, canvas.width + 1, _cells, canvas.palette)
        )
        roomy = sum(map(_cells, hints)) + len(hints) - 2 <= canvas.width
        x = 1
        for hint in hints:
            end = canvas.put(
                x,
                0,
                hint.key,
                canvas.palette.muted if hint.dim else f"bold {canvas.palette.accent}",
            )
            end = canvas.put(end, 0, f" {hint.label}", canvas.palette.muted)
            if hint.unread:
                end = canvas.put(end + 1, 0, str(min(hint.unread, 9)), canvas.palette.alarm)
            canvas.hotspot(Region(x, 0, end - x, 1), KeyClicked(hint.action))
            x = end + 2 + roomy

    def on_key_clicked(self, event: KeyClicked) -> None:
        # On the app, like a key: the action may remove this screen.
        self.app.call_later(self.app.run_action, event.action, self.screen)
