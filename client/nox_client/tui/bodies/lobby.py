"""The first two bodies that a person sees, which are all that the launch has to load."""

from textual.app import ComposeResult
from textual.containers import Center

from nox_client.language import _
from nox_client.sheets import menus
from nox_client.tui.body import Body
from nox_client.tui.page import Page
from nox_client.tui.widgets.crowd import CrowdPanel
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.menu import Menu


class Connecting(Body):
    def compose(self) -> ComposeResult:
        yield Logo(_("Connecting…"))


class LobbyBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._menu, self._crowd = Menu(page.act), CrowdPanel()

    def compose(self) -> ComposeResult:
        yield Logo(MOTTO)
        yield Center(self._menu, classes="fill")
        yield Center(self._crowd)
        yield self.page.chat.row()

    def update(self) -> None:
        crowd = self.client.lobby.crowd
        self._crowd.display = crowd.count > 1
        self.page.set_class(crowd.count > 1, "crowded")
        self._crowd.show(crowd)
        self._menu.show(menus.lobby(self.client))
