"""Two lines that say what to do next, what a move would do, or what went wrong."""

from typing import Literal, NamedTuple

from nox_client.tui.drawing.canvas import Canvas, line_width
from nox_client.tui.drawing.phrases import spans, wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget
from nox_client.wording.narration import Phrase

Tone = Literal["text", "muted", "accent", "good", "bad"]
VERDICT_TONES: dict[str, Tone] = {"fair": "good", "unproven": "accent", "failed": "bad"}
_NAME_CELLS = (40, 12, 8, 5)


class Advice(NamedTuple):
    first: Phrase = ()
    second: Phrase = ()
    first_tone: Tone = "text"
    second_tone: Tone = "muted"


class Prompt(CanvasWidget[Advice]):
    def draw(self, canvas: Canvas, advice: Advice) -> None:
        palette, room = canvas.palette, canvas.width - 2
        rows = []
        for phrase, tone in (advice.first, advice.first_tone), (advice.second, advice.second_tone):
            # Names give way before the figures do.
            for names in _NAME_CELLS:
                line = spans(phrase, palette, getattr(palette, tone), names)
                if fits := line_width(line) <= room:
                    break
            rows += [line] if fits else wrap(line, room)
        for y, row in enumerate(rows):
            canvas.write(1, y, row)
