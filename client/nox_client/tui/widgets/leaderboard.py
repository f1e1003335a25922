"""A tournament's standings, under a podium once it is over."""

from typing import NamedTuple

from textual.geometry import Region

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.drawing.lettering import large
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording import party
from nox_protocol.game.cards import Colour
from nox_protocol.wire.tournaments import Placing, Tournament

_PODIUM_ROWS = 7
_NARROWEST_COLUMN, _WIDEST_COLUMN = 21, 76
_STEPS = ((1, Colour.BLUE), (0, Colour.ORANGE), (2, Colour.GREEN))
"""From the left: the index in the standings."""


class Board(NamedTuple):
    tournament: Tournament
    reader: str


class Leaderboard(CanvasWidget[Board]):
    def draw(self, canvas: Canvas, board: Board) -> None:
        tournament, area = board.tournament, canvas.size.region
        places = party.places(tournament)
        if tournament.phase == "over" and tournament.played and area.height >= _PODIUM_ROWS + 3:
            rows = max(_PODIUM_ROWS, min(area.height - len(places) - 2, area.height // 2))
            podium, area = area.split_horizontal(rows)
            _draw_podium(canvas, podium, places)
        canvas.box(area, canvas.palette.line)
        title = "Standings" if tournament.played else f"{len(places)} entered"
        canvas.put(2, area.y, f" {title} ", canvas.palette.muted)
        _draw_places(canvas, area.shrink((1, 2, 1, 2)), places, board)


def _draw_podium(canvas: Canvas, area: Region, places: list[tuple[int, Placing]]) -> None:
    palette, width = canvas.palette, min(area.width // 3, 26)
    left, rise = (area.width - 3 * width) // 2, max((area.height - 5) // 3, 1)
    for column, (index, colour) in enumerate(_STEPS):
        for place, each in places[index : index + 1]:
            height, face = 3 + rise * (3 - place), palette.suit(colour).face
            step = Region(left + column * width, area.bottom - height, width - 1, height)
            canvas.fill(step, face)
            for y, row in enumerate(
                large(str(place), palette.ascii), start=step.y + (height - 2) // 2
            ):
                canvas.put_blocks(step.x, y, row.center(step.width), face)
            name = clip(each.name, step.width)
            look = f"bold {palette.accent if place == 1 else palette.text}"
            canvas.put(step.x + (step.width - width_of(name)) // 2, step.y - 1, name, look)


def _draw_places(
    canvas: Canvas, area: Region, places: list[tuple[int, Placing]], board: Board
) -> None:
    if not places or area.height < 1:
        return
    columns = max(min(-(-len(places) // area.height), area.width // _NARROWEST_COLUMN), 1)
    shown = places[: columns * area.height]
    # However many there are, the reader finds their own line.
    shown[-1:] = [each for each in places[len(shown) :] if each[1].name == board.reader] or shown[
        -1:
    ]
    rows, width = -(-len(shown) // columns), min((area.width + 2) // columns, _WIDEST_COLUMN)
    step = min(area.height // rows, 2)
    left = area.x + (area.width + 2 - columns * width) // 2
    top = area.y + (area.height - (rows - 1) * step - 1) // 2
    for n, (place, each) in enumerate(shown):
        at = Region(left + n // rows * width, top + n % rows * step, width - 2, 1)
        _draw_place(canvas, at, place, each, board)


def _draw_place(canvas: Canvas, at: Region, place: int, each: Placing, board: Board) -> None:
    palette, tournament = canvas.palette, board.tournament
    out = each.out and tournament.phase != "over"
    look = palette.muted if out else palette.text
    look = f"bold {palette.accent}" if each.name == board.reader else look
    x = canvas.put(at.x, at.y, f"{place:2} " if tournament.played else " · ", palette.muted)
    names = min(max(width_of(other.name) for other in tournament.standings) + 1, at.width - 8)
    canvas.put(x, at.y, clip(each.name, names), look)
    if tournament.played:
        end = canvas.write_right(at.right, at.y, [(f"{each.points:3}", f"bold {look}")]) - 1
        length = end - x - names - 1
        canvas.put(x + names + 1, at.y, "─" * length, palette.line)
        share = each.points / max(tournament.standings[0].points, each.points, 1)
        canvas.put(x + names + 1, at.y, "━" * round(length * share), look)
    if out and at.width > names + 14:
        canvas.put(x + names + 1, at.y, "out ", palette.muted)
