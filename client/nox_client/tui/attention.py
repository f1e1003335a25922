"""Rings the bell and sets the window's title when the table is waiting for the person."""

from nox_client.language import _
from nox_client.session.client import Client
from nox_client.session.table import WARNING_SECONDS
from nox_client.tui.compat.base_app import BaseApp


class Attention:
    def __init__(self, app: BaseApp, client: Client) -> None:
        self._app, self._client = app, client
        self._rung_for: object = None

    def update(self) -> None:
        table, moment = self._client.table, None
        if table is not None:
            view, left = table.view, table.left_of(table.view.seconds_left)
            called = view.called is not None and view.called == view.you
            if called or (table.my_turn and not table.has_stand_in):
                moment = (
                    view.game,
                    view.turn,
                    called,
                    table.my_turn and left is not None and left <= WARNING_SECONDS,
                )
        if moment is not None and moment != self._rung_for:
            self._rung_for = moment
            self._app.bell()
        title = _("Your turn - Nox") if moment else "Nox"
        self._app.set_window_title(self._client.language.plain(title))
