"""Wires the screens to the connection."""

from collections.abc import Callable

from textual import events
from textual.app import App

from nox_client.errors import ClientError
from nox_client.model import Model
from nox_client.net.connection import Happening, Login, Notice
from nox_client.profile.profile import Profile
from nox_client.tui.art.palette import NIGHT, Palette
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.gate import Gate
from nox_client.tui.keys import key
from nox_client.tui.screens.connecting import ConnectingScreen
from nox_client.tui.screens.game_over import GameOverScreen
from nox_client.tui.screens.lobby import LobbyScreen
from nox_client.tui.screens.page import Page
from nox_client.tui.screens.table import TableScreen
from nox_client.tui.screens.waiting import WaitingScreen
from nox_protocol.wire.events import Error, Welcome
from nox_protocol.wire.message import Message


class NoxApp(App[None], inherit_bindings=False):
    CSS_PATH = "nox.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [key("ctrl+c,ctrl+q", "interrupt")]

    def __init__(self, login: Login, profile: Profile, palette: Palette = NIGHT) -> None:
        super().__init__()
        self.palette = palette
        self.gate = Gate(self, login, profile)
        self.model = Model(lambda _: False)
        self.failure: Exception | None = None
        self.page: Page = ConnectingScreen(self.model)
        self._window_title = ""
        self._rung_for: tuple[str, int] | None = None
        self.animation_level = "none"
        self.register_theme(palette.theme())
        self.theme = palette.name

    @property
    def place(self) -> str:
        return self.gate.login.address.shortest

    @property
    def shareable(self) -> bool:
        """Whether the address that this client uses would work on another machine."""
        return not self.gate.login.address.host.startswith(("127.", "::1", "localhost", "0.0.0.0"))

    def on_mount(self) -> None:
        self.push_screen(self.page)
        self.gate.connect()

    def begin(self, send: Callable[[Message], bool]) -> None:
        """A new connection is being made."""
        self.model.reset(send)
        self.show_model()

    def take(self, happening: Happening) -> None:
        if isinstance(happening, Welcome):
            self.page.complain(None)
        self.model.apply(happening)
        self.show_model()
        if isinstance(happening, Error):
            self.page.complain(happening.message)
        elif isinstance(happening, Notice):
            self.page.complain(happening.text)

    def fail(self, error: ClientError) -> None:
        self.failure = error
        self.exit()

    def show_model(self) -> None:
        wanted = _page_for(self.model, type(self.page))
        if type(self.page) is not wanted:
            self._turn_to(wanted(self.model))
        for screen in self.screen_stack:
            if isinstance(screen, Page | Dialog):
                screen.update()
        self._call_for_attention()

    async def on_event(self, event: events.Event) -> None:
        pressed = isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded
        if pressed and self.screen is self.page:
            self.page.complain(None)
        await super().on_event(event)

    def action_interrupt(self) -> None:
        if self.screen is self.page:
            self.page.interrupt()
        else:
            self.exit()

    def _turn_to(self, page: Page) -> None:
        while self.screen is not self.page:
            self.pop_screen()
        self.page = page
        self.switch_screen(page)

    def _call_for_attention(self) -> None:
        view, my_turn = self.model.view, self.model.my_turn
        if view is not None and my_turn and self._rung_for != (view.table, view.turn):
            self._rung_for = (view.table, view.turn)
            self.bell()
        title = "Your turn - Nox" if my_turn else "Nox"
        if title != self._window_title and self._driver is not None:
            self._window_title = title
            self._driver.write(f"\x1b]2;{title}\x1b\\")

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local variable, tokens included."""


def _page_for(model: Model, current: type[Page]) -> type[Page]:
    view = model.view
    if view is None:
        # The table stays up for the moment that it takes to list the lobby.
        return (
            LobbyScreen
            if model.listings is not None
            else current
            if model.name
            else ConnectingScreen
        )
    if view.phase == "waiting":
        return WaitingScreen
    return GameOverScreen if view.winners and model.summary is None else TableScreen
