"""What every full screen has: a status line on top, and a prompt and the keys below."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widgets import Input

from nox_client.browser import worded
from nox_client.errors import ClientError
from nox_client.session import practice
from nox_client.session.client import Client
from nox_client.tui.dialogs.choice import ChoiceDialog
from nox_client.tui.dialogs.confirmation import ConfirmationDialog
from nox_client.tui.dialogs.dialog import Dialog, Value
from nox_client.tui.dialogs.help import HelpDialog, Keys
from nox_client.tui.dialogs.new_game import NewGameDialog
from nox_client.tui.dialogs.settings import SettingsDialog
from nox_client.tui.drawing.palette import palette_of
from nox_client.tui.intent import Rhythm, Settling
from nox_client.tui.keys import COLOURS_KEY, KeyHint, hints, key
from nox_client.tui.widgets.keybar import KeyBar
from nox_client.tui.widgets.prompt import Advice, Prompt, Tone, prompt_rows, rows_of
from nox_client.tui.widgets.status import NARROW_BELOW, Status, StatusLine
from nox_client.tui.widgets.too_small import TooSmall
from nox_client.wording.practice import THROWS_AWAY
from nox_protocol.wire.message import Answer, Request
from nox_protocol.wire.requests import Practise

HELP_KEY = key("question_mark,f1", "help", "help")
BACK_KEY = key("q,escape", "back", "back")
_SMALLEST = Size(44, 17)


class Complaint(NamedTuple):
    text: str
    tone: Tone = "bad"


class Page(Screen[None], inherit_bindings=False):
    """Subclasses make their widgets in `__init__`, so that `update` works before they mount."""

    BINDINGS = [COLOURS_KEY, key("f2", "commands"), key("comma", "settings", "settings")]
    AUTO_FOCUS = "Menu"
    VERTICAL_BREAKPOINTS = [(0, "short"), (24, "low"), (30, "tall")]
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (NARROW_BELOW, "wide")]
    KEYS_IN_HELP: Keys = ()
    """For a page whose key bar does not say enough."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.complaint: Complaint | None = None
        self.uncovered = Settling()
        """The click that closes a dialog, or brings the window forward, may land here too."""
        self._status_line = StatusLine()
        self._prompt, self._overflow = Prompt(), Prompt(id="overflow")
        self._key_bar = KeyBar()
        self._too_small = TooSmall()

    @property
    def whereabouts(self) -> str:
        if self.client.login.mode == "solo":
            return " for solo games"
        address = None if self.client.guest else self.client.login.address
        return f" at {address.shortest}" if address else ""

    @property
    def narrow(self) -> bool:
        return self.app.size.width < NARROW_BELOW

    @property
    def body_size(self) -> Size:
        """What the status line, the prompt and the key bar leave."""
        window = self.app.size
        return Size(window.width, window.height - prompt_rows(window) - 2)

    def compose(self) -> ComposeResult:
        yield self._status_line
        yield from self.body()
        yield self._prompt
        yield self._key_bar
        yield self._overflow
        yield self._too_small

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def status(self) -> Status:
        raise NotImplementedError

    def advice(self) -> Advice:
        return Advice()

    def fits(self) -> bool:
        return self.app.size.width >= _SMALLEST.width and self.app.size.height >= _SMALLEST.height

    def knows(self, key: str, character: str) -> bool:
        """Whether a typed character means anything here just now."""
        return any(
            isinstance(each, Binding)
            and key in each.key.split(",")
            and self.check_action(each.action.partition("(")[0], ())
            for each in (*self.BINDINGS, *Page.BINDINGS)
        )

    def takes(self, character: str) -> bool:
        """For keys that come and go, and so have no binding. True if it was one."""
        return False

    def admits(self, key: str, rhythm: Rhythm, *, stray: bool) -> bool:
        """Whether a key or a "click" may act at all."""
        if key.startswith("ctrl+"):
            return True
        if rhythm.is_text and not isinstance(self.focused, Input):
            self.complain("That looked like text, so it did nothing. Press Esc to go on.")
            return False
        self.complain(None)
        # No moves in the dark.
        return self.fits()

    def allows(self, action: str) -> bool:
        """Whether the key for `action` works, and is listed, just now."""
        return True

    def key_hints(self) -> tuple[KeyHint, ...]:
        return hints((*self.BINDINGS, *Page.BINDINGS), self.allows)

    def update_body(self) -> None:
        pass

    def update(self) -> None:
        """Show the client as it is now. Widgets skip whatever has not changed."""
        self._too_small.display = not self.fits()
        self._too_small.show(self.app.size)
        self.update_body()
        status = self.status()
        if self.client.dropped:
            status = Status(status.place, "Connection lost, reconnecting…", "alarm")
        self._status_line.show(status)
        said = self.complaint
        self._advise(self.advice() if said is None else Advice((said.text,), (), said.tone))
        self._key_bar.show(self.key_hints())

    def _advise(self, advice: Advice) -> None:
        width, height = window = self.app.size
        room = prompt_rows(window)
        rows = rows_of(advice, width, room, palette_of(self.app))
        self._prompt.show(rows)
        # What needs more room covers the key bar and then the page, so that nothing moves.
        over = Region(0, max(height - len(rows), 0), width, len(rows))
        self._overflow.place(over if len(rows) > room else None)
        if len(rows) > room:
            self._overflow.show(rows)

    def complain(self, text: str | None, *, good_news: bool = False) -> None:
        """Show `text` in place of the advice, until the next key or click."""
        complaint = None if text is None else Complaint(text, "good" if good_news else "bad")
        if complaint != self.complaint:
            self.complaint = complaint
            self.update()

    def fetch(self, question: Request[Answer], take: Callable[[Answer], None]) -> None:
        """Ask for as long as this page is open. `take` may raise ClientError."""

        async def ask() -> None:
            try:
                take(await self.client.ask_patiently(question))
            except ClientError as error:
                self.complain(str(error))
            self.update()

        self.run_worker(ask(), group=type(question).__name__, exclusive=True)

    def push_dialog(
        self, dialog: Dialog[Value] | Dialog[Value | None], take: Callable[[Value], object]
    ) -> None:
        def closed(value: Value | None) -> None:
            if value is not None:
                take(value)

        self.app.push_screen(dialog, closed)

    def choose(
        self, heading: str, *choices: tuple[str, Callable[[], object]], start: int = 0
    ) -> None:
        self.push_dialog(ChoiceDialog(heading, choices, start=start), lambda act: act())

    def ask_first(self, warning: str, yes: str, act: Callable[[], object]) -> None:
        """For whatever cannot be undone."""
        self.push_dialog(ConfirmationDialog(warning, yes), lambda agreed: agreed and act())

    def offer_new_game(self, plan: Practise) -> None:
        self.push_dialog(NewGameDialog(plan), self._begin_new_game)

    def _begin_new_game(self, plan: Practise) -> None:
        begin = partial(practice.begin, self.client, plan)
        if practice.replaces_a_game(self.client):
            self.ask_first(THROWS_AWAY, "Yes, deal a new one", begin)
        else:
            begin()

    def interrupt(self) -> None:
        """Ctrl+C was pressed."""
        self.app.exit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.allows(action)

    def on_mount(self) -> None:
        self.update()

    def on_resize(self) -> None:
        self.update()

    def on_screen_resume(self) -> None:
        # The window may have changed while a dialog was in front.
        self.update()
        self.uncovered.restart()

    def action_help(self) -> None:
        keys = self.KEYS_IN_HELP or tuple((hint.key, hint.label) for hint in self.key_hints())
        self.app.push_screen(HelpDialog(keys))

    def action_settings(self, show_code: bool = False) -> None:
        self.app.push_screen(SettingsDialog(self.client, show_code=show_code))

    def action_commands(self) -> None:
        """Every command from a list, for a keyboard that lacks its letter."""
        hints = [
            (worded(f"{hint.key:6} {hint.label}", hint.touch_label), hint.action)
            for hint in self.key_hints()
        ]
        run = partial(self.app.call_later, self.app.run_action, default_namespace=self)
        self.push_dialog(ChoiceDialog("Commands", hints), run)

    def action_back(self) -> None:
        if self is self.app.screen_stack[1]:
            self.app.exit()
        elif self.is_active:
            self.app.pop_screen()
