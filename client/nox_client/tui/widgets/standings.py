"""The race to the target, as bars."""

from typing import NamedTuple

from textual.geometry import Region

from nox_client.language import Words, _
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.drawing.phrases import mark
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording.narration import holders
from nox_protocol.wire.events import View


class Runner(NamedTuple):
    seat: int
    name: str
    total: int
    gain: int | None


class Race(NamedTuple):
    title: Words
    target: int
    runners: tuple[Runner, ...]

    @staticmethod
    def of(view: View, *, gains: bool = False) -> "Race":
        """With `gains`, as a round has just left it."""
        title = _("Totals") if gains else _("First to {target}", target=view.target_points)
        runners = [
            Runner(n, holders(view, n).name, seat.score, view.rounds[-1][n] if gains else None)
            for n, seat in enumerate(view.seats)
        ]
        return Race(title, view.target_points, tuple(sorted(runners, key=lambda each: -each.total)))


class Standings(CanvasWidget[Race]):
    def draw(self, canvas: Canvas, race: Race) -> None:
        draw_race(canvas, canvas.panel(race.title), race)


def draw_race(canvas: Canvas, area: Region, race: Race) -> None:
    columns = -(-len(race.runners) // max(area.height, 1))
    rows = -(-len(race.runners) // columns)
    width, step = (area.width + 2) // columns, min(max(area.height // rows, 1), 2)
    top = area.y + (area.height - (rows - 1) * step - 1) // 2
    for place, runner in enumerate(race.runners):
        at = Region(area.x + place // rows * width, top + place % rows * step, width - 2, 1)
        _draw_runner(canvas, at, runner, race)


def _draw_runner(canvas: Canvas, at: Region, runner: Runner, race: Race) -> None:
    palette, colour = canvas.palette, canvas.palette.players[runner.seat]
    figures = [(f"{runner.total:3}", f"bold {palette.text}")]
    if runner.gain is not None and at.width >= 10:
        figures.append((f" {runner.gain:<+3}", palette.good if runner.gain else palette.muted))
    end = canvas.write_right(at.right, at.y, figures) - 1
    left = canvas.put(at.x, at.y, *mark(runner.seat, palette))
    longest = max(width_of(each.name) for each in race.runners)
    names = min(longest, max(at.width // 3, 12), end - left)
    canvas.put(left, at.y, clip(runner.name, names) if names > 1 else "", colour)
    start = left + names + 1
    scale = (end - start) / max(race.target, race.runners[0].total, 1)
    canvas.put(start, at.y, "─" * (end - start), palette.line)
    canvas.put(start, at.y, "━" * round(runner.total * scale), palette.good)
    canvas.put(start, at.y, "━" * round((runner.total - (runner.gain or 0)) * scale), colour)
