"""How a newcomer joins."""

from nox_client.tui.drawing.canvas import Canvas, Line
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.wire.party import Invitation


class WaysIn(CanvasWidget[Invitation]):
    def draw(self, canvas: Canvas, invitation: Invitation) -> None:
        palette, rows = canvas.palette, list[Line]()
        canvas.panel("To join")
        ways = {
            "In a browser": invitation.web,
            "In a terminal": invitation.command,
            "With only ssh": invitation.ssh,
        }
        for title, way in ways.items():
            if way:
                rows += [[(title, palette.muted)], [(way, f"bold {palette.accent}")], []]
        if len(rows) > canvas.height - 1:
            rows = rows[1::3]
        for y, row in enumerate(rows, start=max((canvas.height - len(rows) + 1) // 2, 1)):
            canvas.centre(y, row)
