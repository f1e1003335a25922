"""The profile of somebody who is not this machine's user.

It has no files. What is personal is kept by the server, and `session/memory.py` carries it there.
What opens a seat is never written down, because the next guest may have the same account.
"""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from nox_client.profile.files import Own, Personal
from nox_client.profile.profile import Key, KnownServer, Preferences, Profile
from nox_protocol.wire.events import Memory
from nox_protocol.wire.limits import MEMORY_BYTES
from nox_protocol.wire.message import Topic
from nox_protocol.wire.requests import Remember
from nox_protocol.wire.text import name_key


class _Offer(NamedTuple):
    request: Remember
    kind: type[Personal]
    changes: int


class GuestProfile(Profile):
    def __init__(self, zone: str = "", account: Profile | None = None) -> None:
        super().__init__(Path(os.devnull))
        self.zone: tzinfo | None = None
        """The person's, if their ssh or their browser has named one."""
        with suppress(KeyError, ValueError, OSError):
            self.zone = ZoneInfo(zone)
        self.account = account
        """That of the sshd which let them in. It keeps the server's certificate."""
        self.changed: Callable[[], object] = lambda: None
        """Called whenever there is something to `offer`."""
        self._person: int | None = None
        self._texts: dict[Topic, str] = {}
        self._changes: dict[type[Personal], list[Callable[[Any], Any]]] = {}
        self._offer: _Offer | None = None
        self._keys: dict[tuple[str, str], Key] = {}
        self._secrets: dict[str, str] = {}

    def offset(self, moment: float) -> int | None:
        ahead = datetime.fromtimestamp(moment, self.zone).utcoffset()
        return None if ahead is None else int(ahead.total_seconds())

    def preferences(self) -> Preferences:
        return self.own(Preferences)

    def prefer(self, **changes: object) -> None:
        # The server knows the name, and somebody who only looked in leaves nothing to keep.
        changes.pop("name", None)
        super().prefer(**changes)

    def own(self, kind: type[Own]) -> Own:
        own = kind()
        with suppress(KeyError, msgspec.MsgspecError):
            own = msgspec.json.decode(self._texts[kind.TOPIC], type=kind)
        for change in self._changes.get(kind, ()):
            own = change(own)
        return own

    def change(self, kind: type[Own], change: Callable[[Own], Own]) -> Own:
        if (after := change(before := self.own(kind))) != before:
            self._changes.setdefault(kind, []).append(change)
            self.changed()
        return after

    def take(self, memory: Memory) -> None:
        """Changes that the server lacks are made to this, if they are the same person's."""
        if self._person not in (None, memory.person):
            self._changes.clear()
        elif (offer := self._offer) and memory.texts.get(offer.kind.TOPIC) == offer.request.text:
            # It arrived, and the answer was lost.
            self.note_saved()
        self._person, self._texts, self._offer = memory.person, dict(memory.texts), None

    def offer(self) -> Remember | None:
        """The next thing for the server to keep."""
        if self._offer:
            # It may have arrived, and `take` can tell that only by its text.
            return self._offer.request
        for kind, changes in self._changes.items():
            if changes:
                own = self.own(kind)
                while len(text := msgspec.json.encode(own)) > MEMORY_BYTES:
                    own = own.shorter()
                self._offer = _Offer(Remember(kind.TOPIC, text.decode()), kind, len(changes))
                return self._offer.request
        return None

    def note_saved(self) -> None:
        assert self._offer is not None
        (request, kind, count), self._offer = self._offer, None
        self._texts[request.topic] = request.text
        del self._changes[kind][:count]

    def key(self, server: str, name: str) -> Key | None:
        return self._keys.get((server, name_key(name)))

    def keys(self, server: str) -> Iterator[Key]:
        return (key for (where, _name), key in self._keys.items() if where == server)

    def save_key(self, server: str, key: Key) -> None:
        # Only the latest, or whoever has the keyboard next could be an earlier guest by name.
        self._keys = {(server, name_key(key.name)): key}

    def delete_key(self, server: str, name: str) -> None:
        del self._keys[server, name_key(name)]

    def note_seat(self, server: str, name: str, *, seated: bool) -> None:
        """Nobody else has these keys, so there is nobody to tell."""

    def claim(self, server: str, name: str) -> None:
        """Nor anybody to keep out."""

    def servers(self) -> list[KnownServer]:
        return self.account.servers() if self.account else []

    def save_server(self, server: KnownServer) -> None:
        if self.account:
            self.account.save_server(server)

    def kept_secret(self, purpose: str) -> str | None:
        return self._secrets.get(purpose)

    def device(self, server: str) -> str:
        return self.account.device(server) if self.account else super().device(server)

    def secret(self, purpose: str) -> str:
        return self._secrets.setdefault(purpose, secrets.token_hex(32))
