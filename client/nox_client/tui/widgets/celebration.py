"""The end of a game: the winner, the final scores, the race round by round, and the awards."""

from itertools import accumulate, cycle, islice
from random import Random
from typing import NamedTuple

from textual.geometry import Region, Size

from nox_client.language import Words, _, ngettext
from nox_client.tui.drawing.canvas import Canvas, Line
from nox_client.tui.drawing.cells import width_of
from nox_client.tui.drawing.lettering import large
from nox_client.tui.drawing.lines import Curve, draw_curves
from nox_client.tui.drawing.palette import MARKS, SHAPES, Palette
from nox_client.tui.drawing.phrases import mark, plain, spans, wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.tui.widgets.standings import Race, draw_race
from nox_client.wording import narration
from nox_protocol.game.cards import Colour
from nox_protocol.wire.events import View

_CELLS_FOR_A_PIECE = 14
_SIDE_BY_SIDE_FROM = 76
_SHORTEST_CHART = 6


class Result(NamedTuple):
    view: View
    awards: tuple[tuple[Words, Words], ...]


class Celebration(CanvasWidget[Result]):
    def draw(self, canvas: Canvas, result: Result) -> None:
        view, width = result.view, min(canvas.width, 160)
        left, scores = (canvas.width - width) // 2, len(view.seats) + 2
        awards = _award_rows(result, Size(width - 2, canvas.height - scores - 1), canvas.palette)
        spare = canvas.height - scores - len(awards)
        banner = 1 if spare < 5 else max(canvas.height // 4, 5)
        _draw_banner(canvas, banner, view)
        body = Region(left, banner, width, canvas.height - banner - len(awards))
        if len(view.rounds) > 1 and width >= _SIDE_BY_SIDE_FROM:
            table, chart = body.split_vertical(max(width * 2 // 5, 36))
        elif len(view.rounds) > 1 and body.height - scores >= _SHORTEST_CHART:
            table, chart = body.split_horizontal(scores)
        else:
            table, chart = body, Region()
        draw_race(canvas, canvas.panel(_("Final scores"), at=table), Race.of(view))
        if chart.area:
            _draw_chart(canvas, canvas.panel(_("Round by round"), at=chart), view)
        for y, row in enumerate(awards, start=body.bottom):
            canvas.write(left + 1, y, row)


def _award_rows(result: Result, room: Size, palette: Palette) -> list[Line]:
    """As many whole awards as fit."""
    width, rows = room.width, list[Line]()
    awards = [(plain(title, palette), told) for title, told in result.awards]
    widest = max((width_of(award[0]) for award in awards), default=0) if width >= 70 else 0
    lines = (
        [
            (title + " " * max(widest - width_of(title), 0) + "  ", f"bold {palette.accent}"),
            *spans(told, palette, names=14),
        ]
        for title, told in awards
    )
    for wrapped in (wrap(line, width, 2) for line in lines):
        rows += wrapped * (len(rows) + len(wrapped) <= room.height)
    return rows


def _draw_banner(canvas: Canvas, height: int, view: View) -> None:
    palette, victors, top = canvas.palette, narration.victors(view), (height - 4) // 2
    headline, won = narration.tell_result(view), view.you in victors
    if victors:
        total = view.seats[victors[0]].score
        headline = ngettext(
            "{result} with {count} point", "{result} with {count} points", total, result=headline
        )
    if height > 1:
        _scatter_confetti(canvas, height, view)
        words = plain(_("YOU WIN") if won else _("GAME OVER"), palette)
        title = large(words, palette.ascii)
        if width_of(title[0]) > canvas.width:
            title = large(words, ascii=True)
        for y, row in enumerate(title, start=top):
            cleared = row if width_of(row) > canvas.width - 4 else f"  {row}  "
            canvas.centre(y, [(cleared, palette.accent if won else palette.text)])
    marks = [mark(seat, palette) for seat in victors]
    canvas.centre(
        max(top + 3, 0) * (height > 1),
        [("  ", ""), *marks, *spans((headline, "  "), palette, f"bold {palette.accent}", 20)],
    )


def _scatter_confetti(canvas: Canvas, height: int, view: View) -> None:
    """The winner's mark falls among the cards' shapes. Seeded, so a repaint does not shake it."""
    palette, random = canvas.palette, Random(canvas.width)
    pieces = [(MARKS[seat], palette.players[seat]) for seat in narration.victors(view)] * 2
    pieces += [(SHAPES[colour], palette.suit(colour).ink) for colour in Colour if not palette.ascii]
    for piece in islice(cycle(pieces), canvas.width * height // _CELLS_FOR_A_PIECE):
        canvas.put(random.randrange(canvas.width), random.randrange(height), *piece)


def _draw_chart(canvas: Canvas, area: Region, view: View) -> None:
    curves = [
        Curve(
            [0, *accumulate(row[seat] for row in view.rounds)],
            canvas.palette.players[seat],
            MARKS[seat],
        )
        for seat in sorted(range(len(view.seats)), key=lambda seat: view.seats[seat].score)
    ]
    plot = draw_curves(canvas, area, curves, 0, curves[-1].values[-1])
    rounds = len(view.rounds)
    for number in range(rounds, 0, -max(-(-4 * rounds // max(plot.width, 1)), 1)):
        x = plot.x + round(number * (plot.width - 1) / rounds) - len(str(number))
        canvas.put(x, area.bottom, f" {number} ", canvas.palette.muted)
