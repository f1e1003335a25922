"""Who is on the server, and where."""

from nox_client.language import ngettext
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.phrases import plain, spans, wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording.company import whereabouts
from nox_protocol.wire.people import Crowd


class CrowdPanel(CanvasWidget[Crowd]):
    def draw(self, canvas: Canvas, crowd: Crowd) -> None:
        palette, room = canvas.palette, canvas.height - 2
        canvas.panel(ngettext("{count} here", "{count} here", crowd.count))
        groups = [
            [(plain(group[:2], palette), palette.muted), *spans(group[2:], palette)]
            for group in whereabouts(crowd.people, crowd.count)
        ]
        rows = [row for group in groups for row in wrap(group, canvas.width - 4, 2)]
        if len(rows) > room:
            rows = wrap(
                [span for group in groups for span in (*group, ("  ", ""))], canvas.width - 5
            )
        if len(rows) > room > 0:
            rows[room - 1].append(("…", palette.muted))
        for y, row in enumerate(rows[:room], start=1):
            canvas.write(2, y, row, canvas.width - 1)
