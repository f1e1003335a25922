"""Keeps a page's real buttons and real field in step with the screen."""

from collections.abc import Sequence
from typing import Any

from textual.app import App

from nox_client import browser
from nox_client.tui.compat.browser_driver import FromPage
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.keys import KeyHint
from nox_client.tui.page import Page
from nox_client.tui.widgets.keybar import fitting
from nox_client.tui.widgets.line_input import LineInput

_TYPING = ("say", "find", "name")
_URGENT = ("clock", "agree", "rematch", "enter", "onward")


class BrowserControls:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._told: object = None

    def tell_changes(self) -> None:
        app = self._app
        if not app.screen_stack:
            return
        field, buttons = (
            self._field(),
            fitting(self._hints(), app.size.width, _cells, palette_of(app)),
        )
        state: dict[str, object] = {
            "buttons": [_button(hint) for hint in buttons],
            "dragging": bool(app.screen.query("Playfield")),
            "light": not palette_of(app).dark,
        }
        if (state, field) != self._told:
            self._told = state, field
            browser.tell(state | {"field": field and self._describe(field)})

    async def take(self, said: FromPage) -> None:
        app, field = self._app, self._field()
        if said.repaint:
            app.screen.refresh(layout=True)
        elif said.text is not None and field is not None:
            field.replace(said.text, 0, len(field.value))
            if said.enter:
                await field.action_submit()
        elif said.action is not None and self._is_offered(said.action):
            if isinstance(app.screen, Page):
                app.screen.tell(None)
            await app.run_action(said.action, app.screen)
        if said.text is None:
            # The page may have shown its field ahead of an action that came to nothing.
            self._told = None
            app.call_after_refresh(self.tell_changes)

    def _is_offered(self, action: str) -> bool:
        more = action == "palette" and isinstance(self._app.screen, Page)
        return more or any(hint.action == action for hint in self._hints())

    def _hints(self) -> Sequence[KeyHint]:
        screen = self._app.screen
        return screen.key_hints() if isinstance(screen, Page | Dialog) else ()

    def _field(self) -> LineInput | None:
        return next((each for each in self._app.screen.query(LineInput) if each.display), None)

    def _describe(self, field: LineInput) -> dict[str, object]:
        screen = self._app.screen
        return {
            "id": id(field),
            "label": screen.heading if isinstance(screen, Dialog) else field.placeholder,
            "value": field.value,
            "secret": field.password,
            "suggested": field.select_on_focus,
        }


def _cells(hint: KeyHint) -> int:
    """About what its button takes, which is never narrower than a thumb."""
    return max(len(hint.touch_label) + 2, 7)


def _button(hint: KeyHint) -> dict[str, object]:
    return {
        "label": hint.touch_label,
        "action": hint.action,
        "urgent": bool(hint.unread) or hint.name in _URGENT,
        "types": hint.name in _TYPING,
    }
