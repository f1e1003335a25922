"""A list of things to do, whose cursor stays on its entry while the list changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from nox_client import browser
from nox_client.tui.drawing.cells import steady
from nox_client.tui.keys import key


class Entry(NamedTuple):
    id: str
    label: str
    choose: Callable[[], object] | None = None
    """None for a line that is only there to be read."""


class Menu(OptionList):
    # Declared again, so that they keep their order with the screen's keys when typed ahead.
    BINDINGS = [key("up", "cursor_up"), key("down", "cursor_down")]

    def __init__(self, entries: Sequence[Entry] = (), title: str = "") -> None:
        super().__init__(markup=False)
        self.border_title = title
        self._entries: dict[str, Entry] = {}
        self.show(entries)

    def show(self, entries: Sequence[Entry]) -> None:
        steadied = (entry._replace(label=steady(entry.label)) for entry in entries)
        before, self._entries = self._entries, {entry.id: entry for entry in steadied}
        if _looks(before) == _looks(self._entries):
            return
        current = self.highlighted_option.id if self.highlighted_option else None
        self.set_options(
            Option(Content(_padded(entry)), entry.id, disabled=entry.choose is None)
            for entry in self._entries.values()
        )
        usable = [entry.id for entry in entries if entry.choose is not None]
        if usable:
            self.highlighted = self.get_option_index(current if current in usable else usable[0])
        # If its entry has gone, a key already on its way must not choose another.
        if current is not None and current not in usable:
            self.highlighted = None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        entry = self._entries.get(event.option_id or "")
        if entry is not None and entry.choose is not None:
            self.app.call_later(entry.choose)

    def action_select(self) -> None:
        if self.highlighted is None:
            self.action_first()
        else:
            super().action_select()


def _padded(entry: Entry) -> str:
    """A thumb needs three rows."""
    return f" \n{entry.label}\n " if entry.choose and browser.is_touched() else entry.label


def _looks(entries: dict[str, Entry]) -> list[tuple[str, str, bool]]:
    return [(entry.id, entry.label, entry.choose is None) for entry in entries.values()]
