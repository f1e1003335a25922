"""The bottom line: the keys that work now. Each can be clicked instead."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.geometry import Region
from textual.message import Message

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


def _fitting(hints: Sequence[KeyHint], room: int, palette: Palette) -> list[KeyHint]:
    """Whole hints only. Those that are left out keep their keys, and are in the palette."""
    kept = [hint for hint in hints if not hint.minor]
    if sum(map(_cells, kept)) > room:
        kept = [hint for hint in kept if hint.name != "settings"]
    if sum(map(_cells, kept)) <= room:
        return kept
    more = KeyHint("F2", plain(_("more"), palette), "palette")
    while kept and sum(map(_cells, [*kept, more])) > room:
        kept.remove(min(reversed(kept), key=lambda hint: hint.name in _KEPT_LONGEST))
    return [*kept, more]


class KeyBar(CanvasWidget[tuple[KeyHint, ...]]):
    def draw(self, canvas: Canvas, hints: Sequence[KeyHint]) -> None:
        hints = _fitting(hints, canvas.width + 1, canvas.palette)
        roomy = sum(map(_cells, hints)) + len(hints) - 2 <= canvas.width
        x = 1
        for hint in hints:
            look = canvas.palette.muted if hint.dim else f"bold {canvas.palette.accent}"
            end = canvas.put(x, 0, hint.key, look)
            end = canvas.put(end, 0, f" {hint.label}", canvas.palette.muted)
            if hint.unread:
                end = canvas.put(end + 1, 0, str(min(hint.unread, 9)), canvas.palette.alarm)
            canvas.hotspot(Region(x, 0, end - x, 1), KeyClicked(hint.action))
            x = end + 2 + roomy

    def on_key_clicked(self, event: KeyClicked) -> None:
        # On the app, like a key: the action may remove this screen.
        self.app.call_later(self.app.run_action, event.action, self.screen)
