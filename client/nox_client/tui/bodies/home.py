"""Where to play: a server on this network, a recent or a typed one, or alone."""

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.widgets import Input

from nox_client.language import _
from nox_client.session.home import Home
from nox_client.sheets import menus
from nox_client.sheets.sheet import Action
from nox_client.tui.body import Body
from nox_client.tui.key_guards import KeyHistory
from nox_client.tui.page import Page
from nox_client.tui.widgets.line_input import LineInput
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.menu import Menu


class HomeBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        assert isinstance(self.client.place, Home)
        self._home, self._menu = self.client.place, Menu(page.act)
        # The field keeps the keyboard, and the arrows steer the list.
        self._menu.can_focus = False
        self._field = LineInput(leaves="?,")

    def compose(self) -> ComposeResult:
        yield Logo(MOTTO)
        yield Center(Vertical(self._menu, self._field, id="places"), classes="fill")

    def update(self) -> None:
        self._menu.show(menus.home(self.client, self._home))
        example = _("or type an address, such as 192.168.1.20")
        self._field.placeholder = self.client.language.plain(example)

    def take_key(self, key: str, history: KeyHistory, *, stray: bool) -> bool:
        if key in ("up", "down"):
            self._menu.action_cursor_down() if key == "down" else self._menu.action_cursor_up()
        return key in ("up", "down")

    def on_mount(self) -> None:
        self.run_worker(self._home.look_for_servers(self.update))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if event.value.strip():
            self.page.act(Action("connect", event.value))
        else:
            self._menu.action_select()
