"""The full-screen face: it keeps the pages in step with the client, and hands keys to them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from textual import events
from textual.filter import LineFilter
from textual.widgets import Input

from nox_client.backends.backend import Login, Notice
from nox_client.commands.arrival import arrive
from nox_client.commands.call import Asker, perform
from nox_client.errors import ClientError, Need, OfflineError
from nox_client.language import STOP, Words, _
from nox_client.session.changes import (
    Arrived,
    LinkChanged,
    LinkState,
    News,
    Refreshed,
    TableUpdated,
    TournamentChanged,
)
from nox_client.session.client import Client
from nox_client.session.home import Home
from nox_client.session.questions import Question, Value
from nox_client.sheets.board import board_of
from nox_client.sheets.menus import other_languages
from nox_client.sheets.sheet import Action, Form, LiveSheet, Row, Sheet, choice
from nox_client.terminal import colour_depth
from nox_client.tui.attention import Attention
from nox_client.tui.chat_box import Draft
from nox_client.tui.compat.base_app import BaseApp
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.dialogs.question import QuestionDialog
from nox_client.tui.dialogs.sheet import SheetDialog
from nox_client.tui.drawing.ascii import AsciiFilter
from nox_client.tui.drawing.cells import pad_ambiguous_letters
from nox_client.tui.drawing.palette import Palette, choose_palette, palette_of
from nox_client.tui.help import help_sheet
from nox_client.tui.key_guards import KeyHistory
from nox_client.tui.keys import key, meant_keys
from nox_client.tui.page import Page
from nox_client.tui.routing import routes
from nox_protocol.wire import requests

# A server nearby has answered by then, so that "Connecting" is neither built nor seen to flash.
_FIRST_PAGE_SECONDS = 0.1
# A guest's is on this machine. If it is slow the cores are busy, and a page more would add to that.
_GUESTS_FIRST_PAGE_SECONDS = 1.0


class NoxApp(BaseApp, Asker, inherit_bindings=False):
    CSS_PATH = "nox.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [key("ctrl+c,ctrl+q", "interrupt"), key("ctrl+z", "suspend_process")]

    def __init__(self, client: Client) -> None:
        self.client, self._ascii = client, client.reader.encoding != "utf-8"
        self._own_filters = [AsciiFilter(client.reader.encoding)] if self._ascii else []
        palette = self._wanted_palette()
        super().__init__(ansi_color=palette.theme().ansi)
        self.pages: list[Page] = []
        """One for the place on the server, and one for each detour."""
        self._notice: Notice | None = None
        self._first_page_due = asyncio.Event()
        self._draft, self._keys, self._attention = Draft(), KeyHistory(), Attention(self, client)
        self.animation_level = "none"
        palette.apply_to(self)
        self.start_with_theme()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def act(self, action: Action) -> None:
        if action.command:
            self.client.server.start(perform(self.client, self, action))

    # What the client and the commands ask of a face

    def show(self, news: News) -> None:
        if (
            isinstance(news, Arrived)
            and isinstance(home := self.client.here, Home)
            and home.problem
        ):
            news = Notice(home.problem)
        if not self.pages:
            self._notice = news if isinstance(news, Notice) else self._notice
            if self.client.here:
                self._first_page_due.set()
            return
        if self._outdates_the_notice(news):
            self.page.notice = None
        elif isinstance(news, Notice):
            self.page.notice = news
        self._update()

    async def attend(self) -> None:
        await arrive(self.client)
        await super().attend()

    async def log_in(self, need: Need, question: Question[Login]) -> Login | None:
        self._first_page_due.set()
        await self.client.until(lambda: self.pages)
        self.push_screen(dialog := QuestionDialog(question, partial(other_languages, self.client)))
        return await dialog.answer

    async def ask(self, question: Question[Value]) -> Value | None:
        self.push_screen(dialog := QuestionDialog(question))
        return await dialog.answer

    def present(self, make: LiveSheet) -> None:
        self.push_screen(dialog := SheetDialog(make, self._keys.latest))
        dialog.answer.add_done_callback(lambda answer: self.act(answer.result() or Action("")))

    def confirm(self, warning: Words, yes: Row, instead: Sequence[Row]) -> None:
        # A second Enter says no.
        rows = [choice(_("No, go back"), ""), *instead, yes]
        self.present(lambda: Sheet(_("Are you sure?"), rows, intro=[(warning, STOP), ""]))

    async def fill(self, title: Words, form: Form, button: Words) -> bool:
        self.push_screen(
            dialog := SheetDialog(
                lambda: Sheet(title, [choice(button, "")], form=form, intro=form.intro)
            )
        )
        return await dialog.answer is not None

    def chat(self) -> None:
        self.page.chat.open()
        self._update()

    def help(self) -> None:
        board, page = board_of(self.client.here), self.page
        aiming = bool(board and board.can_aim)
        self.present(
            lambda: help_sheet(
                page.key_hints(), self.client.language, aiming=aiming, narrow=page.narrow
            )
        )

    # What Textual asks of an app

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A guest has no shell to go back to.
        return action != "suspend_process" or not self.client.guest

    async def on_mount(self) -> None:
        self.run_worker(self._run_client())
        patience = _GUESTS_FIRST_PAGE_SECONDS if self.client.login.ticket else _FIRST_PAGE_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._first_page_due.wait()
        self._turn_pages()
        self.client.tell(self._notice or Refreshed())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            for meant in meant_keys(event, typing=isinstance(self.focused, Input)):
                await self._take_input(meant)
        elif isinstance(event, events.MouseDown) and not event.is_forwarded:
            await self._take_input(event)
        else:
            await super().on_event(event)

    def on_app_focus(self) -> None:
        for page in self.pages:
            page.uncovered.restart()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        """The driver has measured a symbol. Those that take two cells are drawn in ASCII."""
        if (event.x, event.y) == (2, 1) and not self._own_filters:
            self._own_filters, self._ascii = [AsciiFilter("utf-8")], True
            pad_ambiguous_letters()
            self.show(Refreshed())

    def action_interrupt(self) -> None:
        table = self.client.table
        if table and table.has_stake and self.screen is self.pages[0] and self.page.fits():
            self.act(Action("leave"))
            return
        if table and not table.has_stake:
            with suppress(OfflineError):
                self.client.server.send(requests.Leave())
        self.exit()

    def action_language(self) -> None:
        self.act(Action("language"))

    def action_swap_colours(self) -> None:
        self.client.prefer(light=not self.client.preferences.light)

    def bell(self) -> None:
        if self.client.preferences.bell:
            super().bell()

    def _outdates_the_notice(self, news: News) -> bool:
        """A link that is back, or the company that a refusal said was needed."""
        view, tournament = self.client.view, self.client.room.tournament
        match news:
            case LinkChanged(state):
                return state is not LinkState.ONLINE
            case TableUpdated(before) if before and view:
                return len(view.seats) > len(before.seats)
            case TournamentChanged(earlier) if earlier and tournament and not view:
                return len(tournament.standings) > len(earlier.standings)
        return False

    def _wanted_palette(self) -> Palette:
        light, language = self.client.preferences.light, self.client.language
        return choose_palette(colour_depth(), light=light, ascii=self._ascii, language=language)

    def _update(self) -> None:
        if (palette := self._wanted_palette()) != palette_of(self):
            palette.apply_to(self)
        # A table stays up for the moment that it takes to list the lobby.
        if self.client.here is not None or not self.client.name:
            self._turn_pages()
            self.page.update()
        if isinstance(self.screen, Dialog):
            self.screen.update()
        self._attention.update()

    def _turn_pages(self) -> None:
        wanted, before = routes(self.client), self.pages
        if [page.route for page in before] == wanted:
            return
        # What lies under a detour is brought up to date when that is closed.
        self.pages = before[:1] if len(before) > 1 and len(wanted) > 1 else []
        for page, route in zip(before[len(self.pages) :], wanted[len(self.pages) :], strict=False):
            if page.route != route:
                break
            self.pages.append(page)
        self.pages += [
            Page(self.client, each, self.act, self._draft) for each in wanted[len(self.pages) :]
        ]
        if before:
            self.page.notice = before[-1].notice
            if isinstance(self.screen, QuestionDialog):
                self._keys.expect_text()
        self.show_screens(self.pages)

    async def _take_input(self, event: events.Key | events.MouseDown) -> None:
        self.client.take_seat_back()
        screen, name, typed, in_field = self.screen, "click", False, False
        if isinstance(event, events.Key):
            name = event.key.lower() if len(event.key) == 1 else event.key
            in_field = isinstance(field := self.focused, Input) and field.check_consume_key(
                event.key, event.character
            )
            typed = event.is_printable and not isinstance(field, Input)
        stray = typed and isinstance(screen, Page) and not screen.knows(name)
        self._keys.hear(name, event.time, stray=stray)
        if isinstance(screen, Page):
            taken = screen.take_key(name, self._keys, stray=stray, in_field=in_field)
        else:
            taken = isinstance(screen, SheetDialog) and screen.take_key(name)
        if not taken:
            await super().on_event(event)
        # A dialog's answer starts a command, which must be under way before the next key.
        for _step in range(2):
            await asyncio.sleep(0)

    async def _run_client(self) -> None:
        try:
            await self.client.run(self)
        except ClientError as error:
            self.failure = error
        finally:
            self._first_page_due.set()
        self.exit()
