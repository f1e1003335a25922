"""A page's chat: the lines so far, and the field. While that is open, it takes every key."""

from dataclasses import dataclass

from textual.containers import Center
from textual.screen import Screen

from nox_client.commands.command import COMMANDS
from nox_client.language import COLON, Worded, _
from nox_client.session.client import Client
from nox_client.tui.keys import SCROLL_LINES
from nox_client.tui.widgets.line_input import ChatInput
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.wording.narration import named


@dataclass
class Draft:
    """The line that is being written. It outlives the page."""

    text: str = ""
    is_open: bool = False


class ChatBox:
    def __init__(self, page: Screen[None], client: Client, draft: Draft) -> None:
        self._page, self._client, self._draft = page, client, draft
        self.log = Log(id="chat")
        self.field = ChatInput(draft.text)
        self.field.id, self.field.select_on_focus = "line", False

    @property
    def typing(self) -> bool:
        return self._draft.is_open and COMMANDS["say"].is_listed(self._client)

    def row(self) -> Center:
        return Center(self.log, id="chat-row")

    def update(self, *, visible: bool) -> None:
        chat, view = self._client.chat, self._client.view
        self.field.display = self.typing
        usage = _("Enter sends, Esc closes. Also: /mute NAME")
        self.field.placeholder = self._client.language.plain(usage)
        if not self.log.has_class("panel"):
            self.log.display = visible
        self._page.set_class(visible, "chatting")
        self._page.set_class(self.typing, "typing")
        if visible:
            lines = tuple((named(view, line.name), COLON, line.text) for line in chat.lines)
            notes = () if lines or self.typing else (Worded(_("c opens the chat")),)
            self.log.show_lines(
                LogScene(_("Chat"), lines, _("Nothing has been said yet."), prose=True, notes=notes)
            )
            if self._page.is_current:
                chat.mark_read()

    def open(self) -> None:
        self._draft.is_open = self.field.display = True
        self._page.set_focus(self.field)
        self.field.cursor_position = len(self.field.value)

    def close(self) -> None:
        self.log.scroll_back(-len(self._client.chat.lines))
        self._draft.is_open = False
        self._page.set_focus(next(iter(self._page.query("Menu")), None))

    def keep_draft(self) -> None:
        self._draft.text = self.field.value

    def take_key(self, name: str) -> bool:
        if name == "escape":
            self.close()
        elif name in SCROLL_LINES:
            self.log.scroll_back(SCROLL_LINES[name])
        return name == "escape" or name in SCROLL_LINES
