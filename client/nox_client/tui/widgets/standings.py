"""The race to the target, as bars."""

from typing import NamedTuple

from textual.geometry import Region

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_protocol.wire.events import View


class Runner(NamedTuple):
    name: str
    total: int
    gain: int | None
    you: bool


class Race(NamedTuple):
    title: str
    target: int
    runners: tuple[Runner, ...]

    @staticmethod
    def of(view: View, title: str, *, gains: bool = False) -> "Race":
        runners = [
            Runner(seat.name, seat.score, view.rounds[-1][n] if gains else None, n == view.you)
            for n, seat in enumerate(view.seats)
        ]
        return Race(title, view.target_points, tuple(sorted(runners, key=lambda each: -each.total)))


class Standings(CanvasWidget[Race]):
    def draw(self, canvas: Canvas, race: Race) -> None:
        canvas.panel(race.title)
        rows = max(canvas.height - 2, 1)
        columns = -(-len(race.runners) // rows)
        rows = -(-len(race.runners) // columns)
        width = (canvas.width - 2) // columns
        for place, runner in enumerate(race.runners):
            at = Region(2 + place // rows * width, 1 + place % rows, width - 2, 1)
            _draw_runner(canvas, at, runner, race)


def _draw_runner(canvas: Canvas, at: Region, runner: Runner, race: Race) -> None:
    palette, best = canvas.palette, race.runners[0].total
    names = min(max(width_of(each.name) for each in race.runners), max(at.width // 3, 12))
    look = f"bold {palette.text}" if runner.you else palette.text
    canvas.put(at.x, at.y, clip(runner.name, names), look)
    figures = [(f" {runner.total:3}", f"bold {palette.text}")]
    if runner.gain is not None:
        figures.append((f" {runner.gain:<+3}", palette.good if runner.gain else palette.muted))
    start = at.x + names + 1
    length = canvas.write_right(at.right, at.y, figures) - start
    scale = length / max(race.target, best, 1)
    reached = round(runner.total * scale)
    earlier = round((runner.total - (runner.gain or 0)) * scale)
    canvas.put(start, at.y, "─" * length, palette.line)
    canvas.put(start, at.y, "━" * reached, palette.good)
    canvas.put(
        start, at.y, "━" * earlier, palette.accent if runner.total == best else palette.muted
    )
