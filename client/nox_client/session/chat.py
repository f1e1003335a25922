"""The chat of the room that the person is in."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from nox_client.language import Words, _
from nox_client.profile.profile import Preferences, Profile
from nox_protocol.wire.events import Chat
from nox_protocol.wire.text import name_key

_LINES = 50


class ChatRoom:
    """A mute begins as a name. From that name's first line on it holds the person instead."""

    def __init__(self, profile: Profile) -> None:
        self.unread = 0
        self.server = ""
        self.tournament: str | None = None
        self._profile = profile
        self.read_mutes()
        self._lines: deque[Chat] = deque(maxlen=_LINES)

    @property
    def lines(self) -> list[Chat]:
        return list(filter(self._is_heard, self._lines))

    def read_mutes(self) -> None:
        self._mutes = self._profile.preferences()

    @property
    def muted(self) -> list[str]:
        return sorted(self._mutes.muted)

    def is_muted(self, name: str) -> bool:
        return name_key(name) in self._mutes.muted

    def hear(self, line: Chat) -> bool:
        """False if its speaker is muted."""
        self._lines.append(line)
        self._learn_who_is_muted([line])
        self.unread += self._is_heard(line)
        return self._is_heard(line)

    def mark_read(self) -> None:
        self.unread = 0

    def move(self, tournament: str | None) -> None:
        """To another place. All those of one tournament share their chat."""
        if tournament is None or tournament != self.tournament:
            self._lines.clear()
            self.tournament, self.unread = tournament, 0

    def catch_up(self, recent: tuple[Chat, ...], own_name: str) -> list[Chat]:
        """Take the server's recent lines. Returns those that had not been heard."""
        self._learn_who_is_muted(recent)
        known = set(map(_as_said, self._lines))
        missed = [line for line in recent if _as_said(line) not in known and self._is_heard(line)]
        self._lines = deque(recent, maxlen=_LINES)
        # Whatever came before one's own latest line has been read.
        self.unread += len(list(takewhile(lambda line: line.name != own_name, reversed(missed))))
        return missed

    def set_muted(self, name: str, *, muted: bool) -> Words:
        """Returns a sentence that says what was done."""
        if not (key := name_key(name)):
            return _("Say whom: the word is followed by their name.")
        # Another client may have changed them.
        self.read_mutes()
        spoken = [line for line in self._lines if name_key(line.name) == key]
        if muted:
            self._mute(key, spoken)
            if spoken:
                return _("{name} is muted.", name=name)
            return _("{name} is muted, but nobody of that name has spoken here.", name=name)
        names = {key, *(self._mutes.muted_people.get(self._who(line), key) for line in spoken)}
        if names.isdisjoint(self._mutes.muted):
            return _("{name} was not muted.", name=name)
        self._mutes = self._profile.change(Preferences, lambda stored: stored.unmuted(names))
        return _("You hear {name} again.", name=name)

    def _mute(self, key: str, spoken: Sequence[Chat]) -> None:
        speakers = {self._who(line): key for line in spoken if line.person is not None}

        def changed(stored: Preferences) -> Preferences:
            # With no speaker to go by, it is whoever has the name next.
            people = (stored if speakers else stored.unmuted({key})).muted_people | speakers
            return replace(stored, muted=tuple(sorted({*stored.muted, key})), muted_people=people)

        self._mutes = self._profile.change(Preferences, changed)

    def _learn_who_is_muted(self, lines: Sequence[Chat]) -> None:
        for line in lines:
            if line.person is not None and self._is_muted_by_name(line):
                self._mute(name_key(line.name), [line])

    def _is_heard(self, line: Chat) -> bool:
        return self._who(line) not in self._mutes.muted_people and not self._is_muted_by_name(line)

    def _is_muted_by_name(self, line: Chat) -> bool:
        return self.is_muted(line.name) and not any(
            name == name_key(line.name) and who.startswith(f"{self.server}/")
            for who, name in self._mutes.muted_people.items()
        )

    def _who(self, line: Chat) -> str:
        return f"{self.server}/{line.person}"


def _as_said(line: Chat) -> tuple[int | str, str]:
    return line.person or line.name, line.text
