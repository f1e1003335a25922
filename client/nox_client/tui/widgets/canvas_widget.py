"""A widget that paints on a canvas and repaints only the cells that changed."""

from dataclasses import is_dataclass, replace
from typing import Generic, TypeVar

from textual import events
from textual.color import Color
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from nox_client.tui.compat.painting import Painted
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.palette import Palette, palette_of

Subject = TypeVar("Subject")


class CanvasWidget(Painted, Generic[Subject]):
    """Subjects are immutable, so that an equal one needs no painting at all."""

    ALLOW_SELECT = False

    def __init__(self, subject: Subject | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.subject = subject
        self._canvas: Canvas | None = None
        self._pressed: object = None
        self._placed: Region | None = Region()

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
        new.strips = {y: strip for y, strip in old.strips.items() if old.rows[y] == new.rows[y]}
        if self.is_attached:
            self.refresh_since(old)

    def place(self, at: Region | None) -> None:
        """For a widget that the stylesheet positions absolutely. None hides it."""
        if at != self._placed:
            self._placed, self.display = at, at is not None
            if at is not None:
                self.styles.offset, self.styles.width, self.styles.height = at.offset, *at.size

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

    def meaning_at(self, x: int, y: int) -> Message | None:
        return self.canvas.meaning_at(x, y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.meaning_at(event.x, event.y) if event.button == 1 else None

    def on_click(self, event: events.Click) -> None:
        meaning = self.meaning_at(event.x, event.y)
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
