"""What every full screen has: a status line on top, and a prompt and the keys below."""

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from nox_client.session.client import Model
from nox_client.tui.dialogs.help import TABLE_KEYS, HelpDialog
from nox_client.tui.keys import COLOURS_KEY, hints, key
from nox_client.tui.widgets.keybar import KeyBar, KeyHint
from nox_client.tui.widgets.prompt import Advice, Prompt
from nox_client.tui.widgets.status import Status, StatusLine
from nox_client.tui.widgets.too_small import TooSmall
from nox_protocol.wire.message import Message

if TYPE_CHECKING:
    from nox_client.tui.app import NoxApp

OFFLINE = "The connection is down. Nothing is lost; try again when it is back."
HELP_KEY = key("question_mark,f1", "help", "help")
BACK_KEY = key("q,escape", "back", "back")
_SMALLEST = Size(60, 16)
_LOGO_FROM_ROWS = 24
_LOGO_WITH_CHAT_FROM_ROWS = 30


class Page(Screen[None], inherit_bindings=False):
    """Subclasses make their widgets in `__init__`, so that `update` works before they mount."""

    BINDINGS = [COLOURS_KEY]
    AUTO_FOCUS = "Menu"
    KEYS_IN_HELP = TABLE_KEYS

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.complaint: str | None = None
        self._good_news = False
        self._status_line = StatusLine()
        self._prompt = Prompt()
        self._key_bar = KeyBar()
        self._too_small = TooSmall()

    @property
    def nox(self) -> "NoxApp":
        return cast("NoxApp", self.app)

    def compose(self) -> ComposeResult:
        yield self._status_line
        yield from self.body()
        yield self._prompt
        yield self._key_bar
        yield self._too_small

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def status(self) -> Status:
        raise NotImplementedError

    def advice(self) -> Advice:
        return Advice()

    def fits(self) -> bool:
        return self.app.size.width >= _SMALLEST.width and self.app.size.height >= _SMALLEST.height

    def allows(self, action: str) -> bool:
        """Whether the key for `action` works, and is listed, just now."""
        return True

    def key_hints(self) -> tuple[KeyHint, ...]:
        return hints(self.BINDINGS, self.allows)

    def update_body(self) -> None:
        pass

    def update(self) -> None:
        """Show the model as it is now. Widgets skip whatever has not changed."""
        self._too_small.display = not self.fits()
        self._too_small.show(self.app.size)
        self.set_class(self.app.size.height < _LOGO_FROM_ROWS, "short")
        self.set_class(self.app.size.height < _LOGO_WITH_CHAT_FROM_ROWS, "low")
        self.update_body()
        status = self.status()
        if self.model.dropped:
            status = Status(status.place, "Connection lost, reconnecting…", "alarm")
        self._status_line.show(status)
        if self.complaint is None:
            self._prompt.show(self.advice())
        else:
            self._prompt.show(Advice((self.complaint,), (), "good" if self._good_news else "bad"))
        self._key_bar.show(self.key_hints())

    def complain(self, text: str | None, *, good_news: bool = False) -> None:
        """Show `text` in place of the advice, until the next key or click."""
        if text != self.complaint:
            self.complaint, self._good_news = text, good_news
            self.update()

    def send(self, request: Message) -> bool:
        sent = self.model.send(request)
        self.complain(None if sent else OFFLINE)
        return sent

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

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(self.KEYS_IN_HELP, self.model.seat_code))

    def action_back(self) -> None:
        if self is self.nox.page:
            self.app.exit()
        elif self.is_active:
            self.app.pop_screen()
