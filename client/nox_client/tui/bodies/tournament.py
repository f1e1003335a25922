"""A tournament between its games, and the screen for the room."""

from textual.app import ComposeResult
from textual.containers import Container

from nox_client.sheets import tournament as sheets
from nox_client.tui.body import Body
from nox_client.tui.keys import KeyHint, adjusting_hints
from nox_client.tui.page import Page
from nox_client.tui.widgets.crowd import CrowdPanel
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.menu import Menu
from nox_client.tui.widgets.sheet_panel import SheetPanel
from nox_client.tui.widgets.wall import Wall
from nox_client.tui.widgets.ways_in import WaysIn, code_column
from nox_protocol.wire import why_not
from nox_protocol.wire.people import Invitation

_WALL_AND_STANDINGS_CELLS = 90


class TournamentBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._standings, self._menu = SheetPanel(), Menu(page.act)

    def compose(self) -> ComposeResult:
        yield Container(self._standings, self._menu, id="tournament")
        yield self.page.chat.row()

    def update(self) -> None:
        if (tournament := self.client.room.tournament) is not None:
            self._standings.show(sheets.panel(tournament, self.client.name))
            self._menu.show(sheet := sheets.room(self.client, tournament))
            self._menu.display = bool(sheet.rows or sheet.form)
            self.page.set_class(sheet.form is not None, "gathering")

    def key_hints(self) -> tuple[KeyHint, ...]:
        tournament = self.client.room.tournament
        fixed = tournament is None or why_not.configure_tournament(tournament, self.client.name)
        return () if fixed else adjusting_hints(self.client.language)


class BigScreen(Body):
    """What `--watch` shows when it is not at one table."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._logo, self._ways_in, self._wall = Logo(MOTTO), WaysIn(), Wall()
        self._crowd, self._standings = CrowdPanel(), SheetPanel()

    def compose(self) -> ComposeResult:
        yield self._logo
        yield Container(self._ways_in, self._crowd, self._wall, self._standings, id="room")

    def update(self) -> None:
        lobby, room, address = self.client.lobby, self.client.room, self.client.login.address
        invitation = lobby.invitation or Invitation(f"nox-client {address and address.shortest}")
        tournament, views = room.tournament, tuple(room.views.values())
        self._ways_in.show(invitation)
        self.page.set_class(bool(invitation.web), "coded")
        self.page.set_class(bool(views), "walled")
        # Where the tables leave it no room, the prompt says how to join.
        column = code_column(invitation)
        roomy = column and self.app.size.width - column >= _WALL_AND_STANDINGS_CELLS
        self._ways_in.display = bool(roomy) or not views
        self._ways_in.styles.width = (
            column if views or (roomy and tournament and tournament.played) else None
        )
        self._standings.display, self._wall.display = tournament is not None, bool(views)
        self._logo.display = self._crowd.display = tournament is None
        self._crowd.show(lobby.crowd)
        self._wall.show(views)
        if tournament is not None:
            self._standings.show(sheets.panel(tournament, ""))
