"""The bottom line: the keys that work now. Each can be clicked instead."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.geometry import Region
from textual.message import Message

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.keys import KeyHint
from nox_client.tui.widgets.canvas_widget import CanvasWidget

_KEPT_LONGEST = ("chat", "go_on", "back", "call_clock")
_MORE = KeyHint("F2", "more", "commands")


@dataclass
class KeyClicked(Message):
    action: str


def _width(hints: Sequence[KeyHint]) -> int:
    return sum(len(hint.key) + len(hint.label) + 3 + 2 * bool(hint.unread) for hint in hints) - 2


def _fitting(hints: Sequence[KeyHint], room: int) -> Sequence[KeyHint]:
    """Whole hints only. Those that are left out are in the list of commands."""
    hints = [hint for hint in hints if not hint.minor]
    if _width(hints) <= room:
        return hints
    kept = [hint for hint in hints if hint.action != "settings"]
    if _width(kept) <= room:
        return kept
    while kept and _width([*kept, _MORE]) > room:
        kept.remove(min(reversed(kept), key=lambda hint: hint.action in _KEPT_LONGEST))
    return [*kept, _MORE]


class KeyBar(CanvasWidget[tuple[KeyHint, ...]]):
    def draw(self, canvas: Canvas, hints: Sequence[KeyHint]) -> None:
        hints = _fitting(hints, canvas.width - 1)
        roomy = _width(hints) + len(hints) <= canvas.width
        x = 1
        for hint in hints:
            end = canvas.put(x, 0, hint.key, f"bold {canvas.palette.accent}")
            end = canvas.put(end, 0, f" {hint.label}", canvas.palette.muted)
            if hint.unread:
                end = canvas.put(end + 1, 0, str(min(hint.unread, 9)), canvas.palette.alarm)
            canvas.hotspot(Region(x, 0, end - x, 1), KeyClicked(hint.action))
            x = end + 2 + roomy

    def on_key_clicked(self, event: KeyClicked) -> None:
        # On the app, like a key: the action may remove this screen.
        self.app.call_later(self.app.run_action, event.action, self.screen)
