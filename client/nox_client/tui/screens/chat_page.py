"""A page with chat. While a line is being typed, every key but Esc goes into it."""

from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Input

from nox_client.browser import is_touched, worded
from nox_client.keyboard_layouts import as_american
from nox_client.session.client import Client
from nox_client.tui.keys import KeyHint, key, scroll_keys
from nox_client.tui.screens.page import Page
from nox_client.tui.widgets.line_input import ChatInput
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.wording.narration import named
from nox_protocol.wire.requests import Say

CHAT_KEYS = [key("c", "chat", "chat"), key("escape", "stop_typing"), *scroll_keys("look_back")]


class ChatPage(Page):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._chat_log = Log(id="chat")
        usage = worded("Enter sends, Esc closes. Also: /mute NAME", "Say something")
        self._line = ChatInput(client.chat.draft or "", placeholder=usage)
        self._line.id, self._line.select_on_focus = "line", False

    @property
    def typing(self) -> bool:
        return self.client.chat.draft is not None

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._line

    def chat_row(self) -> Center:
        return Center(self._chat_log, id="chat-row")

    def chat_visible(self) -> bool:
        return self.typing or bool(self.client.chat.lines)

    def can_chat(self) -> bool:
        return self.client.login.mode == "server"

    def allows(self, action: str) -> bool:
        return {"chat": self.can_chat(), "stop_typing": False, "look_back": False}.get(action, True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("stop_typing", "look_back") if self.typing else self.allows(action)

    def key_hints(self) -> tuple[KeyHint, ...]:
        unread = self.client.chat.unread
        return tuple(
            hint._replace(unread=unread) if hint.action == "chat" else hint
            for hint in super().key_hints()
        )

    def update(self) -> None:
        chat, visible = self.client.chat, self.chat_visible()
        self._line.display, self._key_bar.display = self.typing, not self.typing
        if not self._chat_log.has_class("panel"):
            self._chat_log.display = visible
        self.set_class(visible, "chatting")
        self.set_class(self.typing, "typing")
        if visible:
            view = self.client.table.view if self.client.table else None
            lines = tuple((named(view, line.name), ": ", line.text) for line in chat.lines)
            notes = () if lines or self.typing or is_touched() else (("c opens the chat",),)
            self._chat_log.show_lines(
                LogScene("Chat", lines, "Nothing has been said yet.", prose=True, notes=notes)
            )
            chat.unread *= not self.is_current
        super().update()

    def on_screen_resume(self) -> None:
        # A line that was begun on the page before goes on here.
        if self.typing:
            self.call_next(self._take_keyboard)

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.typing:
            self.client.chat.draft = event.value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        word, _, name = event.value.strip().partition(" ")
        # A Russian keyboard has a full stop in the place of the slash.
        if (command := as_american(word).lower().replace(".", "/")) in ("/mute", "/unmute"):
            said = self.client.chat.set_muted(name.strip(), muted=command == "/mute")
            self.complain(said, good_news=True)
        elif word.startswith("/") and word[1:].isalpha():
            self.complain("The only commands are /mute NAME and /unmute NAME.")
        elif word and not self.client.send(Say(event.value, lobby=self.client.table is None)):
            self._line.value = event.value

    def on_click(self) -> None:
        if self.typing and self.app.mouse_position.y < self.size.height - 1:
            self.action_stop_typing()

    def action_chat(self) -> None:
        self.client.chat.draft = self._line.value
        self.update()
        self._take_keyboard()

    def action_look_back(self, lines: int) -> None:
        self._chat_log.scroll_back(lines)

    def action_stop_typing(self) -> None:
        self._chat_log.scroll_back(-len(self.client.chat.lines))
        self.client.chat.draft = None
        self.set_focus(next(iter(self.query("Menu")), None))
        self.update()

    def _take_keyboard(self) -> None:
        self.set_focus(self._line)
        self._line.cursor_position = len(self._line.value)
