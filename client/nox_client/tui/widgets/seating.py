"""Who sits where in the waiting room."""

from dataclasses import dataclass

from textual.geometry import Region
from textual.message import Message

from nox_client import browser
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import clip
from nox_client.tui.drawing.palette import MARKS
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording import narration
from nox_protocol.wire.events import View

_REMOVE = "remove"


@dataclass
class RemoveClicked(Message):
    name: str


class Seating(CanvasWidget[View]):
    def draw(self, canvas: Canvas, view: View) -> None:
        palette = canvas.palette
        seated, capacity = len(view.seats), view.capacity or len(view.seats)
        canvas.panel(f"Seats · {seated} of {capacity}")
        for empty in range(min(capacity, canvas.height - 2) - seated):
            note = "kept for the rematch" if empty < view.reserved else "free"
            canvas.put(2, seated + empty + 1, f"· {note}", palette.muted)
        for number, seat in enumerate(view.seats):
            y, colour, right = number + 1, palette.players[number], canvas.width - 2
            if (
                number != view.you
                and view.you is not None
                and view.you == view.host
                and not browser.is_touched()
            ):
                right = canvas.write_right(right, y, [(_REMOVE, f"underline {palette.muted}")])
                canvas.hotspot(Region(right, y, len(_REMOVE), 1), RemoveClicked(seat.name))
            roles = ["you"] * (number == view.you) + ["host"] * (number == view.host)
            note = ", ".join(roles) or narration.tell_absence(seat)
            name = clip(seat.name, right - 8 - len(note))
            line = [
                (f"{MARKS[number]} ", colour),
                (name, f"bold {colour}"),
                (note and f" ({note})", palette.muted),
            ]
            canvas.write(2, y, line, right)
