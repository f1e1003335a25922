"""The shapes in the page's charts, and its QR codes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import segno
from markupsafe import Markup

from nox_protocol.wire.events import View


def line(values: Sequence[int], low: int, high: int) -> str:
    """The points of a line across a square of 100."""
    values = [*values, *values] if len(values) == 1 else values
    across, up = 100 / (len(values) - 1), 100 / max(high - low, 1)
    return " ".join(f"{n * across:.1f},{100 - (v - low) * up:.1f}" for n, v in enumerate(values))


def race(view: View, seat: int) -> str:
    """A seat's total, round by round."""
    totals = [0, *accumulate(points[seat] for points in view.rounds)]
    return line(totals, 0, max(each.score for each in view.seats))


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(border=3, light="#fff", omitsize=True))
