"""A one-line field that keeps whatever is typed or pasted harmless."""

from textual import events
from textual.widgets import Input

from nox_protocol.wire.limits import CHAT_CHARACTERS
from nox_protocol.wire.text import harmless


class LineInput(Input):
    def __init__(self, value: str = "", *, password: bool = False, leaves: str = "") -> None:
        """`leaves` holds the characters that stay keys of the screen."""
        super().__init__(value, password=password, max_length=CHAT_CHARACTERS)
        self._leaves = leaves
        # An idle screen writes nothing.
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and str(character) not in self._leaves

    def replace(self, text: str, start: int, end: int) -> None:
        room = CHAT_CHARACTERS - len(self.value) + abs(end - start)
        # The dots keep spaces at either end, which `harmless` would trim.
        super().replace(harmless(f".{text[:room]}.")[1:-1], start, end)


class ChatInput(LineInput):
    def on_paste(self, event: events.Paste) -> None:
        # Textual would keep only the first line.
        event.prevent_default().stop()
        self.replace(" ".join(event.text.splitlines()), *sorted(self.selection))

    async def action_submit(self) -> None:
        # Emptied at once, so that what is typed next does not join the line just sent.
        line, self.value = self.value, ""
        self.post_message(self.Submitted(self, line))
