"""One name on one server, while a client is using it."""

from msgspec.structs import replace

from nox_client.language import Words, _
from nox_client.profile.files import cause_of
from nox_client.profile.profile import Key, KnownServer, Profile
from nox_protocol.wire.events import Left, View, Welcome
from nox_protocol.wire.message import Message
from nox_protocol.wire.text import name_key


class Identity:
    def __init__(
        self, profile: Profile, server: str, name: str, *, kept: bool = True, usual: bool = True
    ) -> None:
        """`kept`: its key is stored. `usual`: it becomes the name to use when none is given."""
        self._kept, self._usual = kept, usual
        self.server = server
        self.name = name
        self.key = profile.key(server, name)
        self._profile = profile
        self._claim = profile.claim(server, name)

    def keep(self, welcome: Welcome, server: KnownServer | None) -> Words | None:
        """Store what is needed to come back. Returns a warning if that is not possible."""
        profile, seated = self._profile, welcome.table is not None
        self.key = Key(welcome.name, welcome.token, welcome.seal, seated)
        try:
            self._store(self.key)
            if server is not None:
                profile.save_server(server)
        except OSError as error:
            folder, cause = str(profile.folder), cause_of(error)
            stored = profile.key(self.server, self.name)
            if self._kept and welcome.code and (not stored or stored.token != welcome.token):
                return _(
                    "Your key cannot be saved in {folder} ({cause}). "
                    "To get back in later you will need your seat code, {code}.",
                    folder=folder,
                    cause=cause,
                    code=welcome.code,
                )
            if server and server.fingerprint not in (
                None,
                *(s.fingerprint for s in profile.servers()),
            ):
                return _(
                    "This server's certificate cannot be saved in {folder} ({cause}). "
                    "An impostor would not be noticed.",
                    folder=folder,
                    cause=cause,
                )
            return _(
                "This visit cannot be saved in {folder} ({cause}).", folder=folder, cause=cause
            )
        return None

    def rename(self, name: str) -> Words | None:
        """Returns a warning if the key stays under the old name, where it still works."""
        assert self.key is not None
        self.key = replace(self.key, name=name)
        try:
            self._store(self.key)
        except OSError as error:
            folder, cause = str(self._profile.folder), cause_of(error)
            return _("Your name cannot be saved in {folder} ({cause}).", folder=folder, cause=cause)
        return None

    def follow(self, message: Message) -> None:
        """Keep the profile's picture of this name current, for others on the same account."""
        # A client that this one replaced lets go of the name a moment later.
        self._claim = self._claim or self._profile.claim(self.server, self.name)
        if self.key is None or not isinstance(message, View | Left):
            return
        if isinstance(message, View) and message.winners and message.you is not None:
            self._profile.prefer(newcomer=False)
        seated = isinstance(message, View) and message.you is not None and not message.winners
        if seated != self.key.seated:
            self.key = replace(self.key, seated=seated)
            self._profile.note_seat(self.server, self.name, seated=seated)

    def release(self) -> None:
        if self._claim is not None:
            self._claim.release()

    def _store(self, key: Key) -> None:
        profile, earlier, self.name = self._profile, self.name, key.name
        if moved := name_key(earlier) != name_key(key.name):
            self.release()
            self._claim = profile.claim(self.server, key.name)
        if self._kept:
            profile.save_key(self.server, key)
        if self._usual:
            profile.prefer(name=key.name)
        if moved and (old := profile.key(self.server, earlier)) and old.token == key.token:
            profile.delete_key(self.server, earlier)
