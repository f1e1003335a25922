"""The one full screen: a status line, the place's body, the prompt and the keys."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.events import ScreenResume
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Input

from nox_client.backends.backend import Notice
from nox_client.commands.call import Asker
from nox_client.commands.command import Offer, offers
from nox_client.language import _
from nox_client.session.changes import Refreshed
from nox_client.session.client import Client
from nox_client.sheets.sheet import Action
from nox_client.sheets.situation import Advice, goes_on_alone, situation
from nox_client.tui.chat_box import ChatBox, Draft
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.help import palette_sheet
from nox_client.tui.key_guards import GracePeriod, KeyHistory
from nox_client.tui.keys import COLOURS_KEY, KeyHint, key, shown
from nox_client.tui.routing import Route, routes
from nox_client.tui.widgets.keybar import KeyBar
from nox_client.tui.widgets.menu import Menu
from nox_client.tui.widgets.prompt import Prompt, prompt_rows, rows_of
from nox_client.tui.widgets.status import NARROW_BELOW, StatusLine
from nox_client.tui.widgets.too_small import TooSmall

_SMALLEST = Size(44, 17)
_WIDTHS = [(0, "narrow"), (NARROW_BELOW, "wide")]
_HEIGHTS = [(0, "short"), (24, "low"), (30, "tall")]
_LOOKS_LIKE_TEXT = _("That looked like text, so it did nothing. Press Esc to go on.")


class Page(Screen[None], inherit_bindings=False):
    BINDINGS = [COLOURS_KEY, key("f2", "palette")]
    AUTO_FOCUS = "Menu, #places LineInput"
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _WIDTHS, _HEIGHTS

    def __init__(
        self, client: Client, route: Route, act: Callable[[Action], object], draft: Draft
    ) -> None:
        super().__init__(classes=route.body.__name__)
        # Textual would set these only after it has styled and drawn the page without them.
        for length, classes in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(max(each for each in classes if each[0] <= length)[1], update=False)
        self.client, self.route, self.place, self.act = client, route, route.place, act
        self.notice: Notice | None = None
        """Shown in place of the advice, until the next key or click."""
        self.uncovered = GracePeriod()
        """The click that closes a dialog, or brings the window forward, may land here too."""
        self.chat = ChatBox(self, client, draft)
        self._status_line, self._key_bar, self._too_small = StatusLine(), KeyBar(), TooSmall()
        self._prompt, self._overflow = Prompt(), Prompt(id="overflow")
        self._tick: Timer | None = None
        self._going_on: tuple[Action, float] | None = None
        self._advice = Advice("")
        self.body = route.body(self)

    @property
    def narrow(self) -> bool:
        return self.app.size.width < NARROW_BELOW

    @property
    def body_size(self) -> Size:
        window = self.app.size
        return Size(window.width, window.height - prompt_rows(window) - 2)

    def compose(self) -> ComposeResult:
        yield from (self._status_line, self.body, self._prompt, self._key_bar)
        yield from (self._overflow, self._too_small, self.chat.field)

    def fits(self) -> bool:
        width, height = self.app.size
        return width >= _SMALLEST.width and height >= _SMALLEST.height and self.body.fits()

    def update(self) -> None:
        """Show the client as it is now, unless it has gone on to another place."""
        client, typing = self.client, self.chat.typing
        if routes(client)[-1] != self.route:
            return
        self.body.update()
        self._too_small.display = not self.fits()
        self._too_small.show(self.app.size)
        self.chat.update(visible=typing or self.body.shows_chat())
        now = situation(client, narrow=self.narrow)
        self._status_line.show(now.status)
        self._advice = now.advice
        self.advise()
        self._key_bar.display = not typing
        self._key_bar.show(self.key_hints())
        if self._tick is not None:
            self._tick.stop()
        if self.is_mounted:
            if now.changes_in is not None:
                self._tick = self.app.set_timer(
                    now.changes_in + 0.01, lambda: client.tell(Refreshed())
                )
            if (alone := goes_on_alone(client)) != self._going_on:
                self._going_on = alone
                if alone is not None:
                    self.app.set_timer(alone[1], lambda: self._go_on(alone))
            if self.focused is None and not typing:
                self.set_focus(
                    next((m for m in self.query(Menu) if m.display and m.can_focus), None)
                )

    def _go_on(self, alone: tuple[Action, float]) -> None:
        if alone is self._going_on and routes(self.client)[-1] == self.route:
            self.act(alone[0])

    def advise(self) -> None:
        said = self.notice
        advice = (
            Advice(said.text, "", "good" if said.good else "bad")
            if said
            else self.body.advise(self._advice)
        )
        width, height = window = self.app.size
        room = prompt_rows(window)
        rows = rows_of(advice, width, room, palette_of(self.app))
        self._prompt.show(rows)
        # What needs more room covers the key bar and then the page, so that nothing moves.
        over = Region(0, max(height - len(rows), 0), width, len(rows))
        self._overflow.place(over if len(rows) > room else None)
        if len(rows) > room:
            self._overflow.show(rows)

    def tell(self, notice: Notice | None, *, seconds: float | None = None) -> None:
        if notice != self.notice:
            self.notice = notice
            self.update()
            if seconds is not None:
                self.app.set_timer(
                    seconds, lambda: self.tell(None if self.notice is notice else self.notice)
                )

    def key_hints(self) -> tuple[KeyHint, ...]:
        language, unread = self.client.language, self.client.chat.unread
        return self.body.key_hints() + tuple(
            KeyHint(
                language.plain(shown(each.key.names[0])),
                language.plain(each.label),
                f"command{each.action[:2]!r}",
                each.action.command,
                unread if each.action.command == "say" else 0,
                each.key.minor,
                each.refusal is not None,
            )
            for each in self._listed()
        )

    def knows(self, key: str) -> bool:
        """Whether a typed character means anything here just now."""
        return (
            key == "d"
            or self.body.knows(key)
            or any(key in each.key.names for each in self._listed())
        )

    def take_key(self, key: str, history: KeyHistory, *, stray: bool, in_field: bool) -> bool:
        """Returns whether that was all there is to do with the key or "click"."""
        if key.startswith("ctrl+"):
            return False
        if history.is_text and not isinstance(self.focused, Input):
            self.body.take_key("escape", history, stray=False)
            self.tell(Notice(_LOOKS_LIKE_TEXT))
            return True
        self.tell(None)
        # No moves in the dark, or at a table that has been left.
        if not self.fits() or routes(self.client)[-1] != self.route:
            return True
        if self.chat.typing:
            taken = self.chat.take_key(key)
            self.update()
            return taken
        if in_field or self.body.take_key(key, history, stray=stray):
            return not in_field
        found = next((each for each in offers(self.client) if key in each.key.names), None)
        if found is not None:
            self.act(found.action)
        return found is not None

    def action_command(self, name: str, argument: str) -> None:
        self.act(Action(name, argument))

    def action_palette(self) -> None:
        if isinstance(face := self.client.face, Asker):
            sheet = palette_sheet(each for each in self._listed() if not each.refusal)
            face.present(lambda: sheet)

    def on_mount(self) -> None:
        self.update()

    def on_resize(self) -> None:
        self.update()

    def on_screen_resume(self, event: ScreenResume) -> None:
        # Its styles are kept up to date even while it is covered.
        event.refresh_styles = False
        # The window may have changed while a dialog was in front.
        self.update()
        self.uncovered.restart()
        if self.chat.typing:
            self.call_next(self.chat.open)

    def on_row_changed(self) -> None:
        self.tell(Notice(_("That line has just changed. Choose it again if you still want it.")))

    def on_input_changed(self) -> None:
        self.chat.keep_draft()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.client.server.dropped:
            self.chat.field.value = event.value
        if event.value.strip():
            self.act(Action("say", event.value))

    def on_click(self) -> None:
        if self.chat.typing and self.app.mouse_position.y < self.size.height - 1:
            self.chat.close()
            self.update()

    def _listed(self) -> list[Offer]:
        """Of two commands on one key, only the one that it would run."""
        listed = [each for each in offers(self.client) if each.listed]
        return [
            each
            for n, each in enumerate(listed)
            if all(each.key.names[0] not in other.key.names for other in listed[:n])
        ]
