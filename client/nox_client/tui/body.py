"""What a page asks of its body."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.containers import Container

from nox_client.sheets.situation import Advice
from nox_client.tui.key_guards import KeyHistory
from nox_client.tui.keys import KeyHint

if TYPE_CHECKING:
    from nox_client.tui.page import Page


class Body(Container):
    """Subclasses make their widgets in `__init__`, so that `update` works before they mount."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page, self.client = page, page.client

    def update(self) -> None:
        """Show the client as it is now. Widgets skip whatever has not changed."""

    def advise(self, advice: Advice) -> Advice:
        return advice

    def fits(self) -> bool:
        return True

    def shows_chat(self) -> bool:
        """Whether the chat is in sight while nobody is typing."""
        return bool(self.client.chat.lines) and self.page.chat.log.parent is not None

    def key_hints(self) -> tuple[KeyHint, ...]:
        """For its own keys."""
        return ()

    def knows(self, key: str) -> bool:
        """Whether it is one of the body's own keys, as opposed to a command's."""
        return False

    def take_key(self, key: str, history: KeyHistory, *, stray: bool) -> bool:
        """It sees every key first. Returns whether that was all there is to do with it."""
        return False
