"""One player's rating, game by game."""

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.lines import Curve, draw_curves
from nox_client.tui.drawing.phrases import wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording import labels
from nox_protocol.wire.archive import FIRST_RATING, PlayerPage

_MARGIN = 10
_NO_RATING = "The line starts with the first game without hints."


class RatingChart(CanvasWidget[PlayerPage]):
    def draw(self, canvas: Canvas, page: PlayerPage) -> None:
        palette = canvas.palette
        canvas.panel("Rating")
        rows = wrap([(labels.of_player(page), palette.text)], canvas.width - 4)
        rows += [] if page.ratings else wrap([(_NO_RATING, palette.muted)], canvas.width - 4)
        for y, row in enumerate(rows[: canvas.height - 2], start=1):
            canvas.write(2, y, row)
        if page.ratings:
            whole_career = len(page.ratings) == page.standing.rated_games
            ratings = (FIRST_RATING, *page.ratings) if whole_career else page.ratings
            area = canvas.size.region.shrink((len(rows) + 1, 2, 1, 2))
            line = Curve(ratings, palette.accent, "•")
            draw_curves(canvas, area, [line], min(ratings) - _MARGIN, max(ratings) + _MARGIN)
