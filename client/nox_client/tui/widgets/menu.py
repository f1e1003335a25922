"""A sheet's actions and form as a list, whose cursor stays on its entry while the list changes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from nox_client.errors import OfflineError
from nox_client.sheets.sheet import Action, Column, Field, Row, Sheet
from nox_client.tui.drawing.canvas import Line, line_width
from nox_client.tui.drawing.cells import steady
from nox_client.tui.drawing.grid import grid
from nox_client.tui.drawing.palette import Palette, palette_of
from nox_client.tui.drawing.phrases import plain, spans, wrap
from nox_client.tui.key_guards import GracePeriod
from nox_client.tui.keys import key

_MARGINS, _PADDING = 4, 2


class RowChanged(Message):
    """A row was chosen just after its action became another, so nothing was done."""


class Menu(OptionList):
    # Declared again, so that they keep their order with the screen's keys when typed ahead.
    BINDINGS = [
        key("up", "cursor_up"),
        key("down", "cursor_down"),
        key("home", "first"),
        key("end", "last"),
        key("enter", "select"),
        key("left", "adjust(-1)"),
        key("right", "adjust(1)"),
    ]

    def __init__(self, act: Callable[[Action], object]) -> None:
        super().__init__(markup=False)
        self._act = act
        self._sheet, self._title = Sheet(""), ""
        self._entries: dict[str, Row | Field] = {}
        self._looks: object = None
        self._target_lost: GracePeriod | None = None

    @property
    def current(self) -> Row | Field | None:
        option = self.highlighted_option
        return self._entries.get(option.id or "") if option else None

    def show(self, sheet: Sheet) -> None:
        palette, before = palette_of(self.app), self.current
        cursor = self.highlighted_option.id if self.highlighted_option else None
        fields = list(sheet.form.fields()) if sheet.form else []
        width = (self.size.width or min(self.app.size.width, 78)) - _MARGINS
        rows = zip(sheet.rows, grid(sheet, width, palette), strict=True)
        choices: list[tuple[str, Row | Field, str]] = [
            (row.id or (repr(row.action) if row.action else str(n)), row, _text(line))
            for n, (row, line) in enumerate(rows)
        ]
        form = [(f"field {f.name}", f, text) for f, text in _settings(fields, width, palette)]
        entries = [*form, *choices] if sheet.form and sheet.form.comes_first else [*choices, *form]
        self._sheet, self._entries = sheet, {name: entry for name, entry, _shown in entries}
        # Setting even the same title would repaint every row.
        if (title := steady(plain(sheet.title, palette))) != self._title:
            self._title, self.border_title = title, Content(title)
        looks = {name: (text, _is_usable(entry), _is_dim(entry)) for name, entry, text in entries}
        if list(looks.items()) != self._looks:
            self._looks = list(looks.items())
            self.set_options(
                Option(_prompt(text, dim), name, disabled=not usable)
                for name, (text, usable, dim) in looks.items()
            )
            usable = [name for name, look in looks.items() if look[1]]
            # If its entry has gone, a key already on its way must not choose another.
            start = (
                cursor if cursor in usable else None if cursor else _first(self._entries, usable)
            )
            self.highlighted = None if start is None else self.get_option_index(start)
        now = self.current
        if isinstance(before, Row) and isinstance(now, Row) and before.action != now.action:
            self._target_lost = GracePeriod() if before.action and before.action.argument else None

    def on_resize(self) -> None:
        self.show(self._sheet)

    def action_select(self) -> None:
        match self.current:
            case None:
                self.action_first()
            case Field():
                self.action_adjust(None)
            case Row() if self._target_lost and not self._target_lost.is_over():
                self.post_message(RowChanged())
            case Row(action=Action() as action):
                self._act(action)

    def action_adjust(self, step: int | None) -> None:
        if isinstance(field := self.current, Field) and field.values and self._sheet.form:
            # The status line says that the connection is down.
            with suppress(OfflineError):
                self._sheet.form.change(field.name, _next_of(field.values, field.value, step))
            self.show(self._sheet)


def _settings(fields: list[Field], width: int, palette: Palette) -> Iterator[tuple[Field, str]]:
    """A value that is too long goes on below itself."""
    rows = [Row((each.label, each.wording(each.value))) for each in fields]
    lines = grid(Sheet("", rows, (Column(), Column())), width, palette)
    for field, row, line in zip(fields, rows, lines, strict=True):
        # Of the margins, only the option's own padding has to stay free.
        if line_width(line) > width + _MARGINS - _PADDING:
            indent = line_width(line) - line_width(spans(row.cells[1], palette))
            yield field, "\n".join(map(_text, wrap(line, width, indent)))
        else:
            yield field, _text(line)


def _text(line: Line) -> str:
    return steady("".join(text for text, _look in line))


def _first(entries: dict[str, Row | Field], usable: list[str]) -> str | None:
    """The cursor starts on the row that stands out, if one does."""
    marked = (n for n in usable if isinstance(row := entries[n], Row) and row.tone == "accent")
    return next(marked, next(iter(usable), None))


def _is_usable(entry: Row | Field) -> bool:
    return bool(entry.action if isinstance(entry, Row) else entry.values)


def _is_dim(entry: Row | Field) -> bool:
    return isinstance(entry, Row) and entry.tone == "muted"


def _prompt(text: str, dim: bool) -> Content:
    return Content.styled(text, "dim") if dim else Content(text)


def _next_of(values: Sequence[Any], current: Any, step: int | None) -> Any:
    """With no step it goes round. A value that was typed may lie between two of `values`."""
    if step is None or len(values) == 2:
        return values[(values.index(current) + 1) % len(values)] if current in values else values[0]
    if current in values:
        return values[min(max(values.index(current) + step, 0), len(values) - 1)]
    return next((each for each in values[::step] if (each - current) * step > 0), current)
