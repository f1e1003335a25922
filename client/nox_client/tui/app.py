"""Wires the screens to the client."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from textual import events
from textual.filter import LineFilter
from textual.widgets import Input

from nox_client import browser
from nox_client.backends.backend import Login, Notice
from nox_client.errors import ClientError
from nox_client.language import ENGLISH
from nox_client.session import arrival
from nox_client.session.client import Client, Interface
from nox_client.session.prompts import Prompt
from nox_client.session.states import Arrived, Change, Choosing, LinkChanged, LinkState, NoSeat
from nox_client.terminal import colour_depth
from nox_client.tui.compat.base_app import BaseApp
from nox_client.tui.compat.browser_driver import PageSpoke
from nox_client.tui.dialogs.choice import ChoiceDialog
from nox_client.tui.dialogs.confirmation import ConfirmationDialog
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.dialogs.question import QuestionDialog, login_dialog
from nox_client.tui.dialogs.settings import PreferenceSwitched, SettingsDialog
from nox_client.tui.drawing.ascii import AsciiFilter
from nox_client.tui.drawing.cells import pad_ambiguous_letters
from nox_client.tui.drawing.palette import choose_palette, palette_of
from nox_client.tui.intent import Rhythm
from nox_client.tui.keys import key, meant_keys
from nox_client.tui.screens.connecting import ConnectingScreen
from nox_client.tui.screens.page import Page
from nox_client.tui.screens.routing import page_for
from nox_protocol.wire.requests import Watch

# A server nearby has answered by then, so that "Connecting" is neither built nor seen to flash.
_FIRST_PAGE_SECONDS = 0.1


class NoxApp(BaseApp, Interface, inherit_bindings=False):
    CSS_PATH = "nox.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [key("ctrl+c,ctrl+q", "interrupt"), key("ctrl+z", "suspend_process")]

    def __init__(self, client: Client, *, ascii: bool = False) -> None:
        self.client = client
        self._own_filters = [AsciiFilter(letters=True)] if ascii else []
        palette = choose_palette(colour_depth(), light=client.preferences.light, ascii=ascii)
        super().__init__(ansi_color=palette.theme().ansi)
        self.page = page_for(client, None)
        """The one that the client's place calls for. Others, such as the ladder, open on top."""
        self._rung_for: tuple[int | None, int, bool] | None = None
        self._rhythm = Rhythm()
        self._page_turned = asyncio.Event()
        self._controls = None
        if browser.is_there():
            from nox_client.tui.browser_controls import BrowserControls

            self._controls = BrowserControls(self)
        self.set_class(browser.is_there(), "browser", update=False)
        if browser.is_touched():
            self.add_class("touch", update=False)
            self.scroll_sensitivity_y = 1
        self.animation_level = "none"
        palette.apply_to(self)
        self.start_with_theme()

    @property
    def front(self) -> Page:
        pages = (screen for screen in reversed(self.screen_stack) if isinstance(screen, Page))
        return next(pages, self.page)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A guest has no shell to go back to.
        return action != "suspend_process" or not self.client.guest

    async def on_mount(self) -> None:
        self.run_worker(self._run_client())
        if isinstance(self.page, ConnectingScreen):
            with suppress(TimeoutError):
                async with asyncio.timeout(_FIRST_PAGE_SECONDS):
                    await self._page_turned.wait()
        self.push_screen(self.page)

    def show(self, change: Change) -> None:
        if isinstance(change, LinkChanged) and change.before is not LinkState.ONLINE:
            self.front.complain(None)
        self.action_update()
        match change:
            case Notice(text) | Arrived(Choosing(str(text))):
                self.front.complain(ENGLISH.plain(text))
            case NoSeat(code, reason):
                choices = [(f"{reason} Watch it", Watch(code)), ("Stay here", None)]
                self.call_later(
                    self.page.push_dialog, ChoiceDialog("No seat", choices), self.client.send
                )

    async def attend(self) -> None:
        await arrival.arrive(self.client)
        await super().attend()

    async def prompt(self, prompt: Prompt) -> Login | None:
        answer: asyncio.Future[Login | None] = asyncio.Future()
        # Later, because the page that it belongs on may not be up yet.
        self.call_later(self.push_screen, login_dialog(prompt), answer.set_result)
        return await answer

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            for meant in meant_keys(event, typing=isinstance(self.focused, Input)):
                await self._take_input(meant)
        elif isinstance(event, events.MouseDown) and not event.is_forwarded:
            await self._take_input(event)
        else:
            await super().on_event(event)

    async def on_page_spoke(self, event: PageSpoke) -> None:
        if event.said.repaint:
            self.repeat_window_title()
        else:
            self.client.stir()
        if self._controls is not None:
            await self._controls.take(event.said)

    def post_display_hook(self) -> None:
        if self._controls is not None:
            self._controls.tell_changes()

    def on_app_focus(self) -> None:
        self.front.uncovered.restart()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        """The driver has measured a symbol. Those that take two cells are drawn in ASCII."""
        if (event.x, event.y) == (2, 1) and not self._own_filters:
            self._own_filters = [AsciiFilter(letters=False)]
            pad_ambiguous_letters()
            self._use_palette(ascii=True)

    def action_update(self) -> None:
        previous, self.page = self.page, page_for(self.client, self.page)
        if self.page is not previous:
            self.page.complaint = previous.complaint
            self._page_turned.set()
            if previous in self.screen_stack:
                if isinstance(self.screen, QuestionDialog):
                    self._rhythm.expect_text()
                self.replace_screens(previous, self.page)
        for screen in self.screen_stack:
            if isinstance(screen, Page | Dialog):
                screen.update()
        self._call_for_attention()
        self.post_display_hook()

    def action_interrupt(self) -> None:
        if self.screen is self.page and self.page.fits():
            self.page.interrupt()
        else:
            self.exit()

    def action_swap_colours(self) -> None:
        self.on_preference_switched(PreferenceSwitched("light"))

    def action_settings(self, show_code: bool = False) -> None:
        self.push_screen(SettingsDialog(self.client, show_code=show_code))

    def on_preference_switched(self, event: PreferenceSwitched) -> None:
        self.client.prefer(**{event.name: not getattr(self.client.preferences, event.name)})
        self._use_palette(ascii=palette_of(self).ascii)

    def bell(self) -> None:
        if self.client.preferences.bell:
            super().bell()

    def _use_palette(self, *, ascii: bool) -> None:
        choose_palette(colour_depth(), light=self.client.preferences.light, ascii=ascii).apply_to(
            self
        )
        self.action_update()

    async def _take_input(self, event: events.Key | events.MouseDown) -> None:
        self.client.stir()
        page = self.screen
        name = event.key if isinstance(event, events.Key) else "click"
        if name == "click" and isinstance(page, ConfirmationDialog) and not page.shown.is_over():
            return
        typed = event.character if isinstance(event, events.Key) and event.is_printable else None
        if not isinstance(page, Page) or isinstance(self.focused, Input):
            typed = None
        stray = isinstance(page, Page) and typed is not None and not page.knows(name, typed)
        self._rhythm.hear(name, event.time, stray=stray)
        if not isinstance(page, Page) or (
            page.admits(name, self._rhythm, stray=stray) and not (typed and page.takes(typed))
        ):
            await super().on_event(event)

    async def _run_client(self) -> None:
        try:
            await self.client.run(self)
        except ClientError as error:
            self.failure = error
        self.exit()

    def _call_for_attention(self) -> None:
        # Nobody is kept waiting by a puzzle.
        table = None if self.client.login.mode == "puzzles" else self.client.table
        called = (
            table is not None
            and table.view.called is not None
            and table.view.called == table.view.you
        )
        due = called or (
            table and table.my_turn and not table.view.seats[table.view.you or 0].stand_in
        )
        turn = (table.view.game, table.view.turn, called) if table and due else None
        if turn is not None and turn != self._rung_for:
            self._rung_for = turn
            self.bell()
        self.set_window_title("Your turn - Nox" if turn else "Nox")
