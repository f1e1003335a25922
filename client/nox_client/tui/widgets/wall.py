"""Every table of a tournament's game, side by side."""

from textual.geometry import Region

from nox_client.language import Who, _, joined
from nox_client.sheets.sheet import Column, Row, Sheet
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cards import draw_card, draw_empty
from nox_client.tui.drawing.phrases import mark, plain
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.tui.widgets.sheet_panel import draw_rows
from nox_client.wording import narration, tournaments
from nox_protocol.game.kitty import FULL_KITTY
from nox_protocol.wire.events import View
from nox_protocol.wire.limits import NAME_CHARACTERS

_NAME_CELLS, _SCORE_CELLS, _NARROWEST_CARD = 9, 5, 4
_NARROWEST = 4 + _NAME_CELLS + _SCORE_CELLS + FULL_KITTY * _NARROWEST_CARD


class Wall(CanvasWidget[tuple[View, ...]]):
    def draw(self, canvas: Canvas, views: tuple[View, ...]) -> None:
        seats = max((len(view.seats) for view in views), default=1)

        def tile(columns: int) -> tuple[int, int]:
            return canvas.width // columns, canvas.height // -(-len(views) // columns)

        def card_size(columns: int) -> float:
            width, height = tile(columns)
            return min(width / _NARROWEST, (height - 2) / seats)

        columns = max(range(1, len(views) + 1), key=card_size, default=0)
        if columns and card_size(columns) >= 1:
            width, height = tile(columns)
            for n, view in enumerate(views):
                at = Region(n % columns * width, n // columns * height, width, height)
                _draw_table(canvas, canvas.panel(tournaments.of_table(view), at=at), view, seats)
        else:
            draw_rows(canvas, Sheet(_("Tables"), [*map(_in_a_line, views)], (Column(), Column())))


def _in_a_line(view: View) -> Row:
    leader = max(view.seats, key=lambda seat: seat.score, default=None)
    return Row((view.table, joined([Who(leader.name), leader.score]) if leader else ""))


def _draw_table(canvas: Canvas, area: Region, view: View, most: int) -> None:
    palette, step = canvas.palette, min(area.height // most, 7)
    tall = step - (step > 2)
    wide = min((area.width - _NAME_CELLS - _SCORE_CELLS) // FULL_KITTY, 2 * tall + 4)
    spare = area.width - wide * FULL_KITTY - NAME_CHARACTERS - _SCORE_CELLS
    area = area.shrink((0, max(spare // 2, 0), 0, max(spare // 2, 0)))
    left = area.right - wide * FULL_KITTY
    top = area.y + (area.height - step * len(view.seats) + step - tall) // 2
    for number, seat in enumerate(view.seats):
        y, lit = top + number * step, number == view.active or number in narration.victors(view)
        look = f"{palette.players[number]} bold reverse" if lit else palette.players[number]
        middle = y + (tall - 1) // 2
        end = canvas.write_right(left - 1, middle, [(f" {seat.score}", f"bold {palette.text}")])
        canvas.write(
            area.x,
            middle,
            [mark(number, palette), (plain(tournaments.name_at_table(seat), palette), look)],
            end,
        )
        for n in range(FULL_KITTY):
            at = Region(left + n * wide, y, wide - 1, tall)
            draw_card(canvas, at, seat.kitty[n][-1]) if seat.kitty[n:] else draw_empty(canvas, at)
