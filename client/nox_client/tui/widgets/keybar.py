"""The bottom line: the keys that work now. Each can be clicked instead."""

from dataclasses import dataclass

from textual.geometry import Region
from textual.message import Message

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.keys import KeyHint
from nox_client.tui.widgets.canvas_widget import CanvasWidget


@dataclass
class KeyClicked(Message):
    action: str


class KeyBar(CanvasWidget[tuple[KeyHint, ...]]):
    def draw(self, canvas: Canvas, hints: tuple[KeyHint, ...]) -> None:
        needed = sum(len(hint.key) + len(hint.label) + 4 + 2 * bool(hint.unread) for hint in hints)
        roomy = needed <= canvas.width + 2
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
