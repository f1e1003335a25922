"""Wins against each level of bot, and what a move has cost from game to game."""

from nox_client.profile.results import Results
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.lines import Curve, draw_curves
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording.practice import of_loss, of_tally


class ResultsChart(CanvasWidget[Results]):
    def draw(self, canvas: Canvas, results: Results) -> None:
        palette, tallies = canvas.palette, results.tallies()
        wins, losses = canvas.size.region.split_horizontal(len(tallies) + 2)
        titles = {wins: "By the strongest opponent", losses: "Loss per move, game by game"}
        for area, title in titles.items():
            canvas.box(area, palette.line)
            canvas.put(2, area.y, f" {title} ", palette.muted)
        for y, tally in enumerate(tallies, start=1):
            look = palette.text if tally.games else palette.muted
            canvas.write(
                2,
                y,
                [(f"{tally.level:8}", f"bold {look}"), (of_tally(tally), look)],
                canvas.width - 1,
            )
        if values := [round(loss) for loss in results.losses]:
            line = Curve(values, palette.accent, "•")
            draw_curves(canvas, losses.shrink((1, 2, 1, 2)), [line], 0, max(*values, 1), of_loss)
