"""A widget that paints on a canvas and repaints only the rows that changed."""

from dataclasses import is_dataclass, replace
from typing import Generic, TypeVar

from textual import events
from textual.color import Color
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.palette import Palette, palette_of

Subject = TypeVar("Subject")


class CanvasWidget(Widget, Generic[Subject]):
    """Subjects are immutable, so that an equal one needs no painting at all."""

    ALLOW_SELECT = False

    def __init__(self, subject: Subject | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.subject = subject
        self._canvas: Canvas | None = None
        self._pressed: object = None

    def draw(self, canvas: Canvas, subject: Subject) -> None:
        raise NotImplementedError

    def show(self, subject: Subject) -> None:
        if subject == self.subject:
            return
        self.subject, old = subject, self._canvas
        if old is None or old.size != self.size or old.palette is not self._palette:
            self._canvas = None
            self.refresh()
            return
        new = self._canvas = self._paint()
        changes = _changes(old, new)
        new.strips = {
            y: strip for y, strip in old.strips.items() if y not in {r.y for r in changes}
        }
        if changes:
            self.refresh(*changes)

    @property
    def canvas(self) -> Canvas:
        canvas = self._canvas
        if canvas is None or canvas.size != self.size or canvas.palette is not self._palette:
            canvas = self._canvas = self._paint()
        return canvas

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        return canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget between two changes for its lines, and works out its inherited
        # styles each time. A drawing has none: no border, padding or background but its own.
        canvas = self.canvas
        for y in crop.line_range:
            if y not in canvas.strips:
                strip = self.render_line(y)
                for line_filter in self.app.get_line_filters():
                    strip = strip.apply_filter(line_filter, Color(0, 0, 0))
                canvas.strips[y] = strip
        return [canvas.strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.canvas.meaning_at(event.x, event.y) if event.button == 1 else None

    def on_click(self, event: events.Click) -> None:
        meaning = self.canvas.meaning_at(event.x, event.y)
        if is_dataclass(meaning) and meaning == self._pressed:
            event.stop()
            self.post_message(replace(meaning))

    @property
    def _palette(self) -> Palette:
        return palette_of(self.app)

    def _paint(self) -> Canvas:
        canvas = Canvas(self.size, self._palette)
        if self.subject is not None:
            self.draw(canvas, self.subject)
        return canvas


def _changes(old: Canvas, new: Canvas) -> list[Region]:
    # Textual writes a row from the widget's left edge whatever the region, so only its end counts.
    regions = []
    for y, (before, after) in enumerate(zip(old.rows, new.rows, strict=True)):
        if before != after:
            last = next(x for x in reversed(range(new.width)) if before[x] != after[x])
            splits_character = last + 1 < new.width and not after[last + 1][0]
            regions.append(Region(0, y, last + 1 + splits_character, 1))
    return regions
