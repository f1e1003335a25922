"""A table before its game: who is seated, its options, and how to join."""

from textual.app import ComposeResult
from textual.containers import Center, Container

from nox_client.language import Words, _
from nox_client.session.table import Table
from nox_client.sheets import menus
from nox_client.sheets.sheet import Action
from nox_client.tui.body import Body
from nox_client.tui.keys import KeyHint, adjusting_hints
from nox_client.tui.page import Page
from nox_client.tui.widgets.logo import Logo
from nox_client.tui.widgets.menu import Menu
from nox_client.tui.widgets.seating import RemoveClicked, Seating
from nox_client.tui.widgets.ways_in import WaysIn
from nox_client.wording.company import to_table

_ONLY_HERE = ("localhost", "127.", "[::1]", "::1")


class WaitingBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        assert isinstance(page.place, Table)
        self._table, self._menu = page.place, Menu(page.act)
        self._logo, self._seating, self._ways_in = Logo(), Seating(), WaysIn()

    def compose(self) -> ComposeResult:
        yield self._logo
        table = Container(self._seating, self._menu, id="waiting")
        room = Container(Center(table, classes="fill"), self.page.chat.row(), id="beside-code")
        yield Container(self._ways_in, room, id="with-code", classes="fill")

    def update(self) -> None:
        view, invitation, window = self._table.view, self.client.lobby.invitation, self.app.size
        self._logo.show(self._how_to_join())
        self._seating.show(view)
        roomy = window.width >= 80 and window.height >= 24
        coded = self._ways_in.display = roomy and bool(invitation and invitation.web)
        self.page.set_class(coded, "coded")
        if coded and invitation:
            self._ways_in.show(to_table(invitation, view.table))
        self._seating.styles.height = len(view.seats) + 2 if self.page.narrow or coded else "100%"
        self._menu.show(menus.waiting_room(self._table))

    def key_hints(self) -> tuple[KeyHint, ...]:
        return adjusting_hints(self.client.language) if self._table.hosting else ()

    def on_remove_clicked(self, event: RemoveClicked) -> None:
        self.page.act(Action("remove", event.name))

    def _how_to_join(self) -> Words:
        address, told = self.client.login.address, self.client.lobby.invitation
        if address is None or not self.client.has_company:
            return _("Choose your opponents.")
        if told is not None and told.web:
            return _("Friends open {link}", link=told.web)
        if not address.shortest.startswith(_ONLY_HERE):
            return _("Friends type: {command}", command=("nox-client ", address.shortest))
        return _("Friends type: {command}", command=told.command) if told else ""
