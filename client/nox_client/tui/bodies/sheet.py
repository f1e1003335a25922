"""Any sheet that is a place of its own, such as the ladder or a review."""

from textual.app import ComposeResult

from nox_client.sheets import past
from nox_client.sheets.sheet import LiveSheet
from nox_client.tui.body import Body
from nox_client.tui.page import Page
from nox_client.tui.widgets.menu import Menu
from nox_client.tui.widgets.sheet_panel import SheetPanel


class SheetBody(Body):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._panel, self._menu = SheetPanel(), Menu(page.act)
        self._make: LiveSheet = (
            page.place if callable(page.place) else lambda: past.results(self.client.profile)
        )

    def compose(self) -> ComposeResult:
        yield from (self._panel, self._menu)

    def update(self) -> None:
        sheet = self._make()
        chooses = self._menu.display = any(row.action for row in sheet.rows)
        self._panel.display = not chooses or sheet.figure is not None
        self.set_class(not self._panel.display, "list")
        self._panel.show(sheet._replace(rows=(), empty="") if chooses else sheet)
        self._menu.show(sheet)
