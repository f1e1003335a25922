"""Where to play: a server on this network, a recent or a typed one, or alone."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.widgets import Input

from nox_client.net.discovery import Found, recent_addresses, search, servers_to_offer
from nox_client.session.client import Client
from nox_client.tui.keys import key
from nox_client.tui.screens.page import HELP_KEY, Page
from nox_client.tui.screens.results import ResultsScreen
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_protocol.wire.address import Address


class HomeScreen(Page):
    BINDINGS = [
        key("up", "step(-1)"),
        key("down", "step(1)"),
        HELP_KEY,
        key("ctrl+c", "app.quit", "quit"),
    ]
    AUTO_FOCUS = "LineInput"

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._menu = Menu(title="Where to play")
        # The field keeps the keyboard, and the arrows steer the list.
        self._menu.can_focus = False
        self._field = LineInput(placeholder="or type an address, such as 192.168.1.20", leaves="?,")
        self._found: list[Found] = []
        self._recent: list[Address] = []
        self._saved_game = client.profile.has_solo_game()

    def body(self) -> ComposeResult:
        yield Logo(MOTTO)
        yield Center(Vertical(self._menu, self._field, id="places"), classes="fill")

    def status(self) -> Status:
        return Status("A card game for 2 to 6 players")

    def advice(self) -> Advice:
        hosting = ("To host, run nox-server on any machine. It prints its address.",)
        return Advice(hosting, first_tone="muted")

    def update_body(self) -> None:
        entries = [
            Entry(
                str(address), f"{address.shortest:24} {note!s}", partial(self._go, address=address)
            )
            for address, note in servers_to_offer(self._found, self._recent).items()
        ]
        # The first line is always the likeliest server, so that Enter means the same throughout.
        none_yet = partial(
            self.complain, "No server has answered yet. Type its address, or play alone."
        )
        best, *others = entries or [Entry("", "Join a server: searching this network…", none_yet)]
        alone = [
            *[Entry("solo", "Continue your game", partial(self._go, mode="solo"))]
            * self._saved_game,
            Entry("new", "New game against bots", self._new_game),
            Entry(
                "learn", "Tutorial: learn Nox in three minutes", partial(self._go, mode="tutorial")
            ),
            Entry("puzzles", "Puzzles: find the best move", partial(self._go, mode="puzzles")),
            Entry(
                "results", "Your results", lambda: self.app.push_screen(ResultsScreen(self.client))
            ),
        ]
        self._menu.show([best._replace(id="best"), *others, *alone])

    def on_mount(self) -> None:
        self._recent = recent_addresses(self.client.profile)
        self.run_worker(search(self._take_found))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not event.value.strip():
            self._menu.action_select()
            return
        try:
            self._go(address=Address.parse(event.value))
        except ValueError as error:
            self.complain(str(error))

    def action_step(self, step: int) -> None:
        self._menu.action_cursor_down() if step > 0 else self._menu.action_cursor_up()

    def _new_game(self) -> None:
        self.offer_new_game(self.client.preferences.plan)

    def _take_found(self, found: list[Found]) -> None:
        self._found = found
        self.update()

    def _go(self, **where: object) -> None:
        self.client.switch(self.client.login.detour(**where))
