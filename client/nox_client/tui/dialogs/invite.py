"""Shows a friend how to join."""

from textual.app import ComposeResult

from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.keys import key
from nox_client.tui.widgets.ways_in import WaysIn
from nox_protocol.wire.people import Invitation


class InviteDialog(Dialog[None]):
    BINDINGS = [key("escape,q,enter,i", "close", "close")]

    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self._ways_in = WaysIn(invitation)

    def body(self) -> ComposeResult:
        yield self._ways_in
