"""One name on one server, while a client is using it."""

from msgspec.structs import replace

from nox_client.profile.profile import Key, KnownServer, Profile
from nox_protocol.wire.events import Left, View, Welcome
from nox_protocol.wire.message import Message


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

    def keep(self, welcome: Welcome, server: KnownServer | None) -> str | None:
        """Store what is needed to come back. Returns a warning if that is not possible."""
        profile, seated = self._profile, welcome.table is not None
        self.key = Key(
            welcome.name, welcome.token, welcome.seal, welcome.code, profile.origin, seated
        )
        self.name = welcome.name
        try:
            if self._kept:
                profile.save_key(self.server, self.key)
            if server is not None:
                profile.save_server(server)
            if self._usual:
                profile.prefer(name=welcome.name)
        except OSError as error:
            cannot = f"cannot be saved in {profile.folder} ({error.strerror})."
            stored = profile.key(self.server, self.name)
            if self._kept and (not stored or stored.token != welcome.token):
                code = f"your seat code, {welcome.code}"
                return f"Your key {cannot} To get back in later you will need {code}."
            if server and server.fingerprint not in (
                None,
                *(s.fingerprint for s in profile.servers()),
            ):
                return f"This server's certificate {cannot} An impostor would not be noticed."
            return f"This visit {cannot}"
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
