"""Shows any sheet over the page. Its answer is the action of the row that was chosen."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from nox_client.language import _
from nox_client.sheets.sheet import Action, Journal, LiveSheet
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.drawing.canvas import Line
from nox_client.tui.drawing.grid import grid_with_titles
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.drawing.phrases import as_text, plain, spans, wrap
from nox_client.tui.key_guards import GracePeriod
from nox_client.tui.keys import SCROLL_LINES, KeyHint, adjusting_hints, key
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.tui.widgets.menu import Menu
from nox_client.tui.widgets.ways_in import WaysIn
from nox_protocol.wire.people import Invitation

_WIDEST, _MARGINS = 78, 5


class SheetDialog(Dialog[Action]):
    BINDINGS = [key("escape,q", "close"), key("s", "submit")]
    AUTO_FOCUS = "Menu, VerticalScroll"

    def __init__(self, make: LiveSheet, opened_by: str = "") -> None:
        super().__init__((sheet := make()).title)
        self._make, self._opened_by = make, opened_by
        self._text = Static()
        self._view: Menu | Log | WaysIn | VerticalScroll
        if sheet.form or any(row.action for row in sheet.rows):
            self._view = Menu(self.action_close)
        elif isinstance(sheet.figure, Journal | Invitation):
            self._view = Log() if isinstance(sheet.figure, Journal) else WaysIn()
            self.heading = ""
        else:
            self._view = VerticalScroll(self._text)
        self.add_class({Menu: "menu", VerticalScroll: "text"}.get(type(self._view), "figure"))
        is_final = any(row.action and row.action.agreed for row in sheet.rows)
        self._no_clicks = GracePeriod() if is_final else None

    def body(self) -> ComposeResult:
        if isinstance(self._view, Menu):
            self._text.display = bool(self._make().intro)
            yield self._text
        yield self._view

    def key_hints(self) -> tuple[KeyHint, ...]:
        palette, sheet = palette_of(self.app), self._make()
        chooses = isinstance(self._view, Menu) and not (sheet.form and sheet.form.comes_first)
        hints = [KeyHint("Esc", plain(_("cancel") if chooses else _("close"), palette), "close")]
        if isinstance(self._view, Log):
            hints[:0] = (
                KeyHint("↑", plain(_("older"), palette), "look_back(1)"),
                KeyHint("↓", plain(_("newer"), palette), "look_back(-1)"),
            )
        elif sheet.form and chooses:
            start = KeyHint("s", plain(_("start"), palette), "submit")
            hints[:0] = (*adjusting_hints(palette.language), start)
        return tuple(hints)

    def take_key(self, name: str) -> bool:
        """Returns whether that was all there is to do with the key or "click"."""
        if name == "click":
            # The second tap of a double one must not agree to something that cannot be undone.
            return self._no_clicks is not None and not self._no_clicks.is_over()
        if isinstance(self._view, Log) and name in SCROLL_LINES:
            self.action_look_back(SCROLL_LINES[name])
        elif (name == self._opened_by and name not in ("enter", "ctrl+c")) or (
            name == "enter" and not isinstance(self._view, Menu)
        ):
            self.action_close()
        else:
            return False
        return True

    def update(self) -> None:
        sheet, palette = self._make(), palette_of(self.app)
        if isinstance(self._view, VerticalScroll) and any(row.action for row in sheet.rows):
            self._view, self._text = Menu(self.action_close), Static()
            self.remove_class("text").add_class("menu").call_next(self._show_menu)
        lines: list[Line] = [spans(each, palette) for each in sheet.intro]
        match self._view, sheet.figure:
            case Menu() as menu, _:
                menu.show(sheet)
            case Log() as log, Journal(entries, empty):
                log.show_lines(LogScene(sheet.title, entries, empty, prose=True))
            case WaysIn() as ways_in, Invitation() as invitation:
                ways_in.show(invitation)
            case _:
                width = min(self.app.size.width, _WIDEST) - _MARGINS
                rows = grid_with_titles(sheet, width, palette)
                if not sheet.rows and sheet.empty:
                    rows = [spans(sheet.empty, palette, palette.muted)]
                parts = (lines, rows, [spans(each, palette) for each in sheet.notes])
                blank: Line = []
                lines = [line for part in parts if part for line in (*part, blank)][:-1]
                lines = [row for line in lines for row in wrap(line, width)]
        if (text := Text("\n").join(map(as_text, lines))) != self._text.content:
            self._text.update(text)
        super().update()

    async def _show_menu(self) -> None:
        await self.recompose()
        self._view.focus()

    def on_resize(self) -> None:
        self.update()

    def action_look_back(self, lines: int) -> None:
        self.query_one(Log).scroll_back(lines)

    def action_submit(self) -> None:
        """Takes the button that stands above a form, from wherever the cursor is."""
        if (sheet := self._make()).form and not sheet.form.comes_first:
            self.action_close(sheet.rows[0].action)
