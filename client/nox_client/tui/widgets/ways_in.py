"""How a newcomer joins."""

from textual.geometry import Region

from nox_client.language import Words, _
from nox_client.tui.drawing.canvas import Canvas, Line
from nox_client.tui.drawing.cells import width_of
from nox_client.tui.drawing.phrases import spans
from nox_client.tui.drawing.qr import draw_qr, qr_size
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.wire.people import Invitation
from nox_protocol.wire.text import in_groups


def code_column(invitation: Invitation | None) -> int:
    """The least width at which the panel shows its QR code, or 0 if it has none."""
    return qr_size(invitation.web).width + 2 if invitation and invitation.web else 0


class WaysIn(CanvasWidget[Invitation]):
    def draw(self, canvas: Canvas, invitation: Invitation) -> None:
        palette, link, rows = canvas.palette, invitation.web, list[Line]()
        title: Words = _("Scan to play") if link else _("To join")
        if not invitation.command:
            title = _("Scan to sign in as yourself. Show it to nobody else")
        key = invitation.key and in_groups(invitation.key)
        ways = {
            _("In a browser"): link,
            _("If it asks for a key"): key,
            _("In a terminal"): invitation.command,
            _("With only ssh"): invitation.ssh,
        }
        for label, way in ways.items():
            if way and (way == link or width_of(way) <= canvas.width - 2 or not link):
                rows += [
                    [],
                    spans(label, palette, palette.muted),
                    [(way, f"bold {palette.accent}")],
                ]
        free = canvas.size.region.shrink((1, 1, 1, 1))
        smallest = qr_size(link).height if link else 0
        if len(rows) + smallest > free.height:
            # The code comes first, and where it cannot be drawn the link does.
            rows = [row for row in rows[2::3] if row[0][0] != key]
            rows = rows[: free.height - smallest if smallest <= free.height else free.height]
            title = _("Scan to play · key {key}", key=key) if link and key else title
        canvas.panel(title)
        if link and not any(
            row and row[0][0] == link and width_of(link) <= free.width for row in rows
        ):
            # The page asks for the key, so its address is enough.
            address = link.partition(invitation.key)[0] if invitation.key else link
            if width_of(address) <= free.width:
                canvas.centre(canvas.height - 1, [(address, palette.accent)])
        room = Region(*free.offset, free.width, free.height - len(rows))
        code = draw_qr(canvas, room, link) if link else None
        top = code.bottom if code else free.y
        for y, row in enumerate(rows, start=top + (free.bottom - top - len(rows)) // 2):
            canvas.centre(y, row)
