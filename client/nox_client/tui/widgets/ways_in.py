"""How a newcomer joins."""

from msgspec.structs import replace
from textual.geometry import Region

from nox_client.tui.drawing.canvas import Canvas, Line
from nox_client.tui.drawing.qr import draw_qr, qr_size
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.wire.people import Invitation
from nox_protocol.wire.text import in_groups


def to_table(invitation: Invitation, code: str) -> Invitation:
    command = f"{invitation.command} --table {code}"
    return replace(invitation, command=command, web=invitation.web and invitation.web + code)


class WaysIn(CanvasWidget[Invitation]):
    def draw(self, canvas: Canvas, invitation: Invitation) -> None:
        palette, link, rows = canvas.palette, invitation.web, list[Line]()
        canvas.panel("Scan to play" if link else "To join")
        ways = {
            "In a browser": link,
            "If it asks for a key": invitation.key and in_groups(invitation.key),
            "In a terminal": invitation.command,
            "With only ssh": invitation.ssh,
        }
        for title, way in ways.items():
            if way and (way == link or len(way) <= canvas.width - 2 or not link):
                rows += [[], [(title, palette.muted)], [(way, f"bold {palette.accent}")]]
        free = canvas.size.region.shrink((1, 1, 1, 1))
        smallest = qr_size(link).height if link else 0
        if len(rows) + smallest > free.height:
            # The code comes first, and where it cannot be drawn the link does.
            rows = rows[2::3][: free.height - smallest if smallest <= free.height else free.height]
        room = Region(*free.offset, free.width, free.height - len(rows))
        code = draw_qr(canvas, room, link) if link else None
        top = code.bottom if code else free.y
        for y, row in enumerate(rows, start=top + (free.bottom - top - len(rows)) // 2):
            canvas.centre(y, row)
