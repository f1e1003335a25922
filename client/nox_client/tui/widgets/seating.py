"""Who sits where in the waiting room."""

from dataclasses import dataclass

from textual.geometry import Region
from textual.message import Message

from nox_client.language import _, commas, pgettext
from nox_client.tui.drawing.canvas import Canvas, line_width
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.drawing.phrases import mark, plain, spans
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording import narration
from nox_protocol.wire.events import View


@dataclass
class RemoveClicked(Message):
    name: str


class Seating(CanvasWidget[View]):
    def draw(self, canvas: Canvas, view: View) -> None:
        palette = canvas.palette
        seated, capacity = len(view.seats), view.capacity or len(view.seats)
        canvas.panel(_("Seats · {taken} of {seats}", taken=seated, seats=capacity))
        for empty in range(min(capacity, canvas.height - 2) - seated):
            state = _("kept for the rematch") if empty < view.reserved else pgettext("seat", "free")
            canvas.put(2, seated + empty + 1, f"· {plain(state, palette)}", palette.muted)
        for number, seat in enumerate(view.seats):
            y, colour, right = number + 1, palette.players[number], canvas.width - 2
            if view.you is not None and number != view.you == view.host:
                link = spans(_("remove"), palette, f"underline {palette.muted}")
                right = canvas.write_right(right, y, link)
                canvas.hotspot(Region(right, y, line_width(link), 1), RemoveClicked(seat.name))
            roles = [
                role for role, at in ((_("you"), view.you), (_("host"), view.host)) if at == number
            ]
            roles += [_("program")] * (seat.program and bool(roles))
            note = plain(commas(roles) if roles else narration.tell_absence(seat), palette)
            name = clip(seat.name, right - 8 - width_of(note))
            line = [
                mark(number, palette),
                (name, f"bold {colour}"),
                (note and f" ({note})", palette.muted),
            ]
            canvas.write(2, y, line, right)
