"""Rings the bell and sets the window's title when the table is waiting for the person."""

from nox_client.language import _
from nox_client.session.client import Client
from nox_client.tui.compat.base_app import BaseApp


class Attention:
    def __init__(self, app: BaseApp, client: Client) -> None:
        self._app, self._client = app, client
        self._rung_for: object = None

    def update(self) -> None:
        moment = self._client.table.call if self._client.table else None
        if moment is not None and moment != self._rung_for:
            self._rung_for = moment
            self._app.bell()
        title = _("Your turn - Nox") if moment else "Nox"
        self._app.set_window_title(self._client.language.plain(title))
