"""Wires the screens to the connection."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from textual import events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.filter import LineFilter

from nox_client.backends.backend import Happening, Notice
from nox_client.errors import ClientError
from nox_client.replay.replay import Replay
from nox_client.session.client import Model
from nox_client.session.options import Visit
from nox_client.terminal import colour_depth
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.drawing.ascii import AsciiFilter
from nox_client.tui.drawing.palette import Palette, choose_palette
from nox_client.tui.gate import Gate
from nox_client.tui.keys import key
from nox_client.tui.screens.connecting import ConnectingScreen
from nox_client.tui.screens.game_over import GameOverScreen
from nox_client.tui.screens.lobby import LobbyScreen
from nox_client.tui.screens.page import Page
from nox_client.tui.screens.replay import ReplayScreen
from nox_client.tui.screens.servers import ServersScreen
from nox_client.tui.screens.table import TableScreen
from nox_client.tui.screens.waiting import WaitingScreen
from nox_protocol.wire.events import Error, Welcome
from nox_protocol.wire.message import Message

# A server nearby has answered by then, so that "Connecting" is neither built nor seen to flash.
_FIRST_PAGE_SECONDS = 0.1


class NoxApp(App[None], inherit_bindings=False):
    CSS_PATH = "nox.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [key("ctrl+c,ctrl+q", "interrupt"), key("ctrl+z", "suspend_process")]

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._own_filters = [AsciiFilter()] if visit.ascii else []
        self.palette = self._palette(light=visit.profile.preferences().light)
        super().__init__(ansi_color=self.palette.theme().ansi)
        self.gate = Gate(self, visit)
        self.model = Model(visit.profile)
        self.failure: Exception | None = None
        self.page: Page
        """The one that the model calls for. Others, such as the ladder, open on top of it."""
        if visit.record is not None:
            name = visit.login.name or visit.profile.preferences().name or ""
            self.page = ReplayScreen(self.model, Replay(visit.record, name))
        else:
            self.page = self._page_for_model(ConnectingScreen)(self.model)
        self._window_title = ""
        self._rung_for: tuple[int | None, int] | None = None
        self.animation_level = "none"
        self._use_palette()
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_with = self.palette
        self._page_turned = asyncio.Event()

    @property
    def front(self) -> Page:
        pages = (screen for screen in reversed(self.screen_stack) if isinstance(screen, Page))
        return next(pages, self.page)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A guest has no shell to go back to.
        return action != "suspend_process" or not self.visit.guest

    def refresh_css(self, animate: bool = True) -> None:
        # At start Textual would parse every stylesheet twice more, for the theme that it has.
        if self._styled_with is not self.palette:
            self._styled_with = self.palette
            super().refresh_css(animate)

    async def on_mount(self) -> None:
        self.gate.connect()
        if isinstance(self.page, ConnectingScreen):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._page_turned.wait(), _FIRST_PAGE_SECONDS)
        self.push_screen(self.page)

    def begin(self, send: Callable[[Message], bool]) -> None:
        """A new connection is being made."""
        self.model.reset(send)
        self.show_model()

    def take(self, happening: Happening) -> None:
        if isinstance(happening, Welcome):
            self.front.complain(None)
        self.model.apply(happening)
        self.show_model()
        if isinstance(happening, Error):
            self.front.complain(happening.message)
        elif isinstance(happening, Notice):
            self.front.complain(happening.text)

    def fail(self, error: ClientError) -> None:
        self.failure = error
        self.exit()

    def show_model(self) -> None:
        wanted = self._page_for_model(type(self.page))
        if type(self.page) is not wanted:
            self._turn_to(wanted(self.model))
            self._page_turned.set()
        for screen in self.screen_stack:
            if isinstance(screen, Page | Dialog):
                screen.update()
        self._call_for_attention()

    async def on_event(self, event: events.Event) -> None:
        pressed = isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded
        if pressed and isinstance(page := self.screen, Page):
            page.complain(None)
            # No moves in the dark.
            if not page.fits() and not getattr(event, "key", "").startswith("ctrl+"):
                return
        await super().on_event(event)

    def action_interrupt(self) -> None:
        if self.screen is self.page and self.page.fits():
            self.page.interrupt()
        else:
            self.exit()

    def action_swap_colours(self) -> None:
        light = self.palette.dark
        self.visit.profile.prefer(light=light)
        self.palette = self._palette(light=light)
        self._use_palette()
        self.show_model()

    def _palette(self, *, light: bool) -> Palette:
        return choose_palette(colour_depth(), light=light, ascii=self.visit.ascii)

    def _use_palette(self) -> None:
        self.register_theme(self.palette.theme())
        self.theme = self.palette.name

    def _page_for_model(self, current: type[Page]) -> type[Page]:
        model, view = self.model, self.model.view
        if not self.gate.login.leads_somewhere:
            return ServersScreen
        if not model.ready:
            # A table stays up for the moment that it takes to list the lobby.
            return current if model.name else ConnectingScreen
        if view is None:
            return LobbyScreen
        if view.phase == "waiting":
            return WaitingScreen
        return GameOverScreen if view.winners and model.summary is None else TableScreen

    def _turn_to(self, page: Page) -> None:
        page.complain(self.page.complaint)
        previous, self.page = self.page, page
        if previous not in self.screen_stack:
            return
        # Nothing is drawn until the page is whole; half of one would flash and cost bytes.
        unseen = ExitStack()
        unseen.enter_context(self.batch_update())
        while self.screen is not previous:
            self.pop_screen()
        self.switch_screen(page)
        self.call_next(unseen.close)
        # Textual caches this method by instance, which keeps the pixels of a thousand dead widgets.
        StylesCache.get_inner_outer.cache_clear()

    def _call_for_attention(self) -> None:
        view, my_turn = self.model.view, self.model.my_turn
        if view is not None and my_turn and self._rung_for != (view.game, view.turn):
            self._rung_for = (view.game, view.turn)
            self.bell()
        title = "Your turn - Nox" if my_turn else "Nox"
        if title != self._window_title and self._driver is not None:
            self._window_title = title
            self._driver.write(f"\x1b]2;{title}\x1b\\")

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        # After an error Textual would print a traceback with every local, tokens included.
        if self.failure is None and not self.return_code:
            super()._print_error_renderables()
