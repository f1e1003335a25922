"""What every full screen has: a status line on top, and a prompt and the keys below."""

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from nox_client.model import Model
from nox_client.tui.dialogs.help import HelpDialog
from nox_client.tui.keys import hints, key
from nox_client.tui.widgets.keybar import KeyBar
from nox_client.tui.widgets.prompt import Advice, Prompt
from nox_client.tui.widgets.status import Status, StatusLine
from nox_client.tui.widgets.too_small import TooSmall
from nox_protocol.wire.message import Message

if TYPE_CHECKING:
    from nox_client.tui.app import NoxApp

_SMALLEST = Size(60, 16)
_LOGO_FROM_ROWS = 23
OFFLINE = "The connection is down. Nothing is lost; try again when it is back."
HELP_KEY = key("question_mark,f1", "help", "help")


class Page(Screen[None], inherit_bindings=False):
    """Subclasses make their widgets in `__init__`, so that `update` works before they mount."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self._status_line = StatusLine()
        self._prompt = Prompt()
        self._key_bar = KeyBar()
        self._too_small = TooSmall()
        self._complaint: str | None = None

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

    def update_body(self) -> None:
        pass

    def update(self) -> None:
        """Show the model as it is now. Widgets skip whatever has not changed."""
        self._too_small.display = not self.fits()
        self._too_small.show(self.app.size)
        self.set_class(self.app.size.height < _LOGO_FROM_ROWS, "short")
        self.update_body()
        status = self.status()
        if self.model.dropped:
            status = Status(status.place, "Connection lost, reconnecting…", "alarm")
        self._status_line.show(status)
        complaint = self._complaint and Advice((self._complaint,), first_tone="bad")
        self._prompt.show(complaint or self.advice())
        self._key_bar.show(hints(self.BINDINGS, lambda name: bool(self.check_action(name, ()))))

    def complain(self, text: str | None) -> None:
        """Show `text` in place of the advice, until the next key or click."""
        if text != self._complaint:
            self._complaint = text
            self.update()

    def send(self, request: Message) -> bool:
        sent = self.model.send(request)
        if not sent:
            self.complain(OFFLINE)
        return sent

    def interrupt(self) -> None:
        """Ctrl+C was pressed."""
        self.app.exit()

    def on_mount(self) -> None:
        self.update()

    def on_resize(self) -> None:
        self.update()

    def on_screen_resume(self) -> None:
        # The window may have changed while a dialog was in front.
        self.update()

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(self.model.seat_code))
