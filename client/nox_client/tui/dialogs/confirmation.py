"""Asks before something that cannot be undone."""

from nox_client.tui.dialogs.choice import ChoiceDialog
from nox_client.tui.intent import Settling


class ConfirmationDialog(ChoiceDialog[bool]):
    """A second Enter says no, and the second tap of a double one does nothing."""

    def __init__(self, warning: str, yes: str) -> None:
        super().__init__(warning, [("No, go back", False), (yes, True)])
        self.shown = Settling()
