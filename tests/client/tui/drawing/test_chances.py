from msgspec.structs import replace
from textual.geometry import Size

from nox_client.language import ENGLISH
from nox_client.sheets.sheet import Chances
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.chances import draw_chances
from nox_client.tui.drawing.palette import choose_palette
from tests.support.scenes import RECORD, REVIEW


def test_marks_close_together_on_a_chart_are_all_seen_and_apart():
    mistakes = tuple(replace(REVIEW.mistakes[0], turn=turn) for turn in (399, 397, 398))
    review = replace(REVIEW, chances=REVIEW.chances[:1] * 400, mistakes=mistakes)
    canvas = Canvas(
        Size(80, 20), choose_palette("rich", light=False, ascii=False, language=ENGLISH)
    )
    draw_chances(canvas, Chances(RECORD, (400,), review))
    assert "2─3─1" in canvas.strip(19).text
