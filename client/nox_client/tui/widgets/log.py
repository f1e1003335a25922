"""Lines of what has happened or been said, newest at the bottom. It scrolls."""

from typing import NamedTuple

from textual import events

from nox_client.language import Change, Phrase, Who, Words, ngettext
from nox_client.tui.drawing.canvas import Canvas, Line, line_width
from nox_client.tui.drawing.phrases import mark, spans, wrap
from nox_client.tui.widgets.canvas_widget import CanvasWidget

_NAME_CELLS = 13
_HANGING_CELLS = 6
# In a panel as short as this a wrapped line would push out another move.
_WRAP_FROM_ROWS = 7


class LogScene(NamedTuple):
    title: Words
    lines: tuple[Words, ...]
    empty: Words = ""
    prose: bool = False
    """It must be read whole, and its older lines do not fade."""
    notes: tuple[Words, ...] = ()
    """Spread over the rows that the lines leave free."""
    ranked: tuple[Words, ...] = ()
    """In place of lines, the best first. Each is shown whole or not at all."""
    back: int = 0
    """How many of the newest lines are scrolled out of sight."""


class Log(CanvasWidget[LogScene]):
    _older = 0

    def show_lines(self, scene: LogScene) -> None:
        """What the person has scrolled back to stays in sight."""
        old = self.subject
        stays = old is not None and old.back and old.title == scene.title and scene.lines
        back = old.back + len(scene.lines) - len(old.lines) if old and stays else 0
        self.show(scene._replace(back=min(max(back, 0), len(scene.lines) - 1)) if back else scene)

    def scroll_back(self, lines: int) -> None:
        if self.subject is not None and self.canvas:
            back = max(self.subject.back + min(lines, self._older), 0)
            self.show(self.subject._replace(back=back))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.scroll_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.scroll_back(-1)

    def draw(self, canvas: Canvas, scene: LogScene) -> None:
        palette, room = canvas.palette, max(canvas.height - 2, 1)
        canvas.panel(scene.title)
        rows: list[Line] = []
        left = len(scene.lines) - scene.back
        while left and len(rows) < room:
            left -= 1
            phrase = tuple(palette.language.parts(scene.lines[left]))
            newest = not rows and not scene.back
            look = palette.text if newest or scene.prose else palette.muted
            seat = phrase[0].seat if phrase and isinstance(phrase[0], Who) else None
            gutter = ("" if scene.prose else "  ", "") if seat is None else mark(seat, palette)
            line = [gutter, *spans(phrase, palette, look, _NAME_CELLS)]
            wraps = room >= _WRAP_FROM_ROWS or newest or scene.prose
            rows[:0] = (
                wrap(line, canvas.width - 3, len(gutter[0]))
                if wraps
                else [_one_row(line, phrase, canvas)]
            )
        for each in scene.ranked:
            whole = wrap(spans(each, palette), canvas.width - 3, _HANGING_CELLS)
            if rows and len(rows) + len(whole) > room:
                break
            rows += whole[:room]
        self._older = min(left + (len(rows) > room), len(scene.lines) - scene.back - 1)
        for y, row in enumerate(
            rows[-room:] or [spans(scene.empty, palette, palette.muted)], start=1
        ):
            canvas.write(2, y, row, canvas.width - 1)
        free = room - max(len(rows), 1)
        notes = scene.notes[: (free + 1) // 2]
        for number, note in enumerate(notes, start=1):
            canvas.centre(
                1 + room - free + (number * (free + 1)) // (len(notes) + 1) - 1,
                spans(note, palette, palette.muted),
            )
        if scene.back:
            count = ngettext("{count} newer", "{count} newer", scene.back)
            newer = spans((" ↓ ", count, " "), palette, palette.accent)
            canvas.write_right(canvas.width - 2, canvas.height - 1, newer)


def _one_row(line: Line, phrase: Phrase, canvas: Canvas) -> Line:
    """The change of worth is what matters most, so names and remarks give way to it."""
    room, look = canvas.width - 3, canvas.palette.muted
    if line_width(line) <= room:
        return line
    if isinstance(phrase[-1], Change):
        phrase = tuple(part for part in phrase if not (isinstance(part, str) and part[:1] in ",，"))
    for cells in (13, 9, 6, 4):
        if line_width(short := [line[0], *spans(phrase, canvas.palette, look, cells)]) <= room:
            return short
    if not isinstance(phrase[-1], Change):
        return line
    end = spans(("… ", phrase[-1]), canvas.palette, look)
    return [*wrap(short, room - line_width(end))[0], *end]
