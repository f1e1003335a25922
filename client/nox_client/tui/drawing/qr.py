"""A link as a QR code, black on white wherever there are colours."""

from functools import lru_cache

from textual.geometry import Region, Size

from nox_client.tui.drawing.canvas import Canvas

_MARGIN = 2
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""By which halves are dark, for a terminal with no colours and light text."""


@lru_cache(maxsize=4)
def _modules(link: str, scale: int) -> list[tuple[int, ...]]:
    # Imported here, because most servers have no web door.
    import segno

    return [tuple(row) for row in segno.make_qr(link).matrix_iter(scale, _MARGIN)]


def qr_size(link: str) -> Size:
    side = len(_modules(link, 1))
    return Size(side, (side + 1) // 2)


def draw_qr(canvas: Canvas, area: Region, link: str) -> Region | None:
    """As large as fits, at the top of `area`. Returns where it is, or None if it is not drawn."""
    side = qr_size(link).width
    scale = min(area.width // side, 2 * area.height // side)
    if scale < 1 or canvas.palette.ascii:
        return None
    rows, inks = _modules(link, scale), canvas.palette.qr
    at = Region(area.x + (area.width - len(rows)) // 2, area.y, len(rows), (len(rows) + 1) // 2)
    for y, pair in enumerate(zip(rows[::2], [*rows[1::2], rows[0]], strict=False), start=at.y):
        for x, (top, bottom) in enumerate(zip(*pair, strict=True), start=at.x):
            if inks is None:
                canvas.put(x, y, _HALVES[top, bottom])
            else:
                # The lower half, because fonts leave their gap at the top of a cell.
                canvas.put(x, y, " " if top == bottom else "▄", f"{inks[bottom]} on {inks[top]}")
    return at
