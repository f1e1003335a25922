"""The chat of the room that the person is in."""

from collections import deque
from itertools import takewhile

from msgspec.structs import replace

from nox_client.language import Words, _
from nox_client.profile.profile import Preferences, Profile
from nox_protocol.wire.events import Chat
from nox_protocol.wire.text import name_key

_LINES = 50


class ChatRoom:
    def __init__(self, profile: Profile) -> None:
        self.unread = 0
        self._profile = profile
        self.read_mutes()
        self._lines: deque[Chat] = deque(maxlen=_LINES)

    @property
    def lines(self) -> list[Chat]:
        return [line for line in self._lines if not self.is_muted(line.name)]

    def read_mutes(self) -> None:
        self._muted = set(self._profile.preferences().muted)

    def is_muted(self, name: str) -> bool:
        return name_key(name) in self._muted

    def hear(self, line: Chat) -> bool:
        """False if its speaker is muted."""
        self._lines.append(line)
        self.unread += not self.is_muted(line.name)
        return not self.is_muted(line.name)

    def mark_read(self) -> None:
        self.unread = 0

    def clear(self) -> None:
        self._lines.clear()
        self.unread = 0

    def catch_up(self, recent: tuple[Chat, ...], own_name: str) -> list[Chat]:
        """Take the server's recent lines. Returns those that had not been heard."""
        missed = [
            line for line in recent if line not in self._lines and not self.is_muted(line.name)
        ]
        self._lines = deque(recent, maxlen=_LINES)
        # Whatever came before one's own latest line has been read.
        self.unread += len(list(takewhile(lambda line: line.name != own_name, reversed(missed))))
        return missed

    def set_muted(self, name: str, *, muted: bool) -> Words:
        """Returns a sentence that says what was done."""
        if not name_key(name):
            return _("Say whom: the word is followed by their name.")
        # Another client may have changed them.
        self.read_mutes()
        if not muted and not self.is_muted(name):
            return _("{name} was not muted.", name=name)

        def changed(stored: Preferences) -> Preferences:
            others = set(stored.muted) - {name_key(name)}
            names = others | {name_key(name)} if muted else others
            return replace(stored, muted=tuple(sorted(names)))

        self._muted = set(self._profile.change(Preferences, changed).muted)
        if not muted:
            return _("You hear {name} again.", name=name)
        if any(name_key(line.name) == name_key(name) for line in self._lines):
            return _("{name} is muted.", name=name)
        return _("{name} is muted, but nobody of that name has spoken here.", name=name)
