"""A tournament between its games, and the screen for the room."""

from textual.app import ComposeResult
from textual.containers import Center, Container

from nox_client.language import _
from nox_client.sheets import menus
from nox_client.sheets.sheet import Sheet
from nox_client.tui.body import Body
from nox_client.tui.page import Page
from nox_client.tui.widgets.crowd import CrowdPanel
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.menu import Menu
from nox_client.tui.widgets.sheet_panel import SheetPanel
from nox_client.tui.widgets.ways_in import WaysIn
from nox_protocol.wire.people import Invitation
from nox_protocol.wire.tournaments import Tournament


class TournamentBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._standings, self._menu = SheetPanel(), Menu(page.act)

    def compose(self) -> ComposeResult:
        yield from (self._standings, Center(self._menu), self.page.chat.row())

    def update(self) -> None:
        if (tournament := self.client.room.tournament) is not None:
            self._standings.show(_standings(tournament, self.client.name))
            self._menu.show(sheet := menus.tournament_room(self.client, tournament))
            self._menu.display = bool(sheet.rows)


class BigScreen(Body):
    """What `--watch` shows between games: how to join, and the standings or who is here."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._logo, self._ways_in = Logo(MOTTO), WaysIn()
        self._crowd, self._standings = CrowdPanel(), SheetPanel()

    def compose(self) -> ComposeResult:
        yield self._logo
        yield Container(self._ways_in, self._crowd, self._standings, id="room")

    def update(self) -> None:
        lobby, tournament, address = (
            self.client.lobby,
            self.client.room.tournament,
            self.client.login.address,
        )
        self._ways_in.show(
            lobby.invitation or Invitation(f"nox-client {address and address.shortest}")
        )
        self.page.set_class(bool(lobby.invitation and lobby.invitation.web), "coded")
        self._standings.display = tournament is not None
        self._logo.display = self._crowd.display = tournament is None
        self._crowd.show(lobby.crowd)
        if tournament is not None:
            self._standings.show(_standings(tournament, ""))


def _standings(tournament: Tournament, reader: str) -> Sheet:
    # The status line has the sheet's own title.
    entered = _("{number} entered", number=len(tournament.standings))
    return menus.standings(tournament, reader, brief=True)._replace(
        title=_("Standings") if tournament.played else entered
    )
