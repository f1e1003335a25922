"""The client's folder: names, the key to each name on each server, and the servers it has met."""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace
from platformdirs import user_data_path

from nox_client.errors import ClientError
from nox_client.profile import files
from nox_protocol.game.record import Digest
from nox_protocol.wire.address import Address
from nox_protocol.wire.requests import Practise
from nox_protocol.wire.text import name_key

_SECRETS_KEPT = 100


class Preferences(files.Stored, frozen=True):
    name: str | None = None
    light: bool = False
    newcomer: bool = True
    muted: tuple[str, ...] = ()
    motion: bool = True
    bell: bool = True
    plan: Practise = Practise("standard", ("easy", "medium", "hard"))
    """The settings of the latest game against bots."""
    solo_server: str | None = None
    """The private server's id."""


class Key(files.Stored, frozen=True):
    """The way back to one name on one server."""

    name: str
    token: str
    seal: str | None = None
    code: str | None = None
    origin: str = ""
    seated: bool = False


class Secret(files.Stored, frozen=True):
    """Something that this client has sent and must be able to send or recognise again."""

    randomness: Digest


class KnownServer(files.Stored, frozen=True):
    id: str
    address: Address
    fingerprint: str | None = None
    visited: float = 0


class Profile:
    def __init__(self, folder: Path, origin: str = "") -> None:
        self.folder = folder
        self.origin = origin
        """The machine that the person sits at, which tells apart people who share an account."""
        self.damage: dict[Path, str] = {}
        """What is wrong with each file that was done without. None of them is overwritten."""

    @staticmethod
    def of_this_user() -> "Profile":
        origin = os.environ.get("SSH_CONNECTION", "").partition(" ")[0]
        if chosen := os.environ.get("NOX_PROFILE"):
            return Profile(Path(chosen), origin)
        try:
            return Profile(user_data_path("nox-cardgame", appauthor=False) / "client", origin)
        except RuntimeError as error:
            raise ClientError("This user has no home folder; set NOX_PROFILE to one.") from error

    @staticmethod
    def for_bots() -> "Profile":
        """Apart, so that a bot's name does not become its owner's."""
        return Profile(Profile.of_this_user().folder / "bots")

    def preferences(self) -> Preferences:
        return self._read_if_sound(self._preferences_path(), Preferences) or Preferences()

    def prefer(self, **changes: object) -> None:
        """Best effort: forgetting a preference is no reason to interrupt a game."""
        with suppress(OSError):
            current = self.preferences()
            if (
                wanted := replace(current, **changes)
            ) != current and self._preferences_path() not in self.damage:
                files.write(self._preferences_path(), wanted)

    def own(self, topic: str, kind: type[files.Kind]) -> files.Kind | None:
        """The person's file on a topic, such as their results."""
        try:
            return self._read_if_sound(self._own_path(topic), kind)
        except ClientError as too_new:
            self.damage[self._own_path(topic)] = str(too_new)
            return None

    def problem_with_own(self, topic: str) -> str | None:
        """Why `own` last found nothing in a file that is there."""
        return self.damage.get(self._own_path(topic))

    def save_own(self, topic: str, stored: files.Stored) -> None:
        """Best effort, and never over a file that `own` could not read."""
        with suppress(OSError):
            if self._own_path(topic) not in self.damage:
                files.write(self._own_path(topic), stored)

    @property
    def solo_folder(self) -> Path:
        """The private server's data."""
        return self.folder / "solo" / file_name(self.origin)

    def has_solo_game(self) -> bool:
        """Told by the private server's keys, so that it need not be started."""
        if known := self.preferences().solo_server:
            folders = {known}
        else:
            # Release 0.1.0 did not note it, but it is never among the servers that were met.
            folders = {path.name for path in (self.folder / "keys").glob("*")}
            with suppress(ClientError):
                folders -= {server.id for server in self.servers()}
        keys = (key for server in folders for key in self.keys(server))
        return self.solo_folder.exists() and any(k.seated and k.origin == self.origin for k in keys)

    def key(self, server: str, name: str) -> Key | None:
        return files.read(self._key_path(server, name), Key)

    def keys(self, server: str) -> Iterator[Key]:
        for path in sorted((self.folder / "keys" / server).glob("*.json")):
            if key := self._read_if_sound(path, Key):
                yield key

    def save_key(self, server: str, key: Key) -> None:
        files.write(self._key_path(server, key.name), key)

    def claim(self, server: str, name: str) -> FileLock | None:
        """A lock that marks `name` as in use on this account, or None if it already is."""
        path = self._key_path(server, name).with_suffix(".lock")
        lock = FileLock(path, blocking=False, mode=0o600)
        try:
            files.make_private_folder(path.parent)
            lock.acquire()
        except Timeout:
            return None
        except OSError:
            # Where nothing can be written there is no key to share either.
            pass
        return lock

    def kept_secret(self, purpose: str) -> str | None:
        kept = self._read_if_sound(self._secret_path(purpose), Secret)
        return kept.randomness if kept else None

    def secret(self, purpose: str) -> str:
        """32 random bytes in hexadecimal, the same for the same purpose while they can be kept."""
        if kept := self.kept_secret(purpose):
            return kept
        path, fresh = self._secret_path(purpose), Secret(secrets.token_hex(32))
        with suppress(OSError):
            if path not in self.damage:
                files.write(path, fresh)
            for old in sorted(path.parent.glob("*.json"), key=os.path.getmtime)[:-_SECRETS_KEPT]:
                old.unlink()
        return fresh.randomness

    def servers(self) -> list[KnownServer]:
        """Latest visit first. Damage is an error here, because these hold the TLS pins."""
        paths = (self.folder / "servers").glob("*.json")
        known = [server for path in paths if (server := files.read(path, KnownServer))]
        return sorted(known, key=lambda server: -server.visited)

    def save_server(self, server: KnownServer) -> None:
        files.write(self._server_path(server), server)

    def forget(self, address: Address) -> None:
        """Drop what is known of the server at `address`, apart from the keys to it."""
        known = self.servers()
        ids = {server.id for server in known if server.address == address}
        for server in known:
            try:
                if server.id in ids:
                    self._server_path(server).unlink(missing_ok=True)
            except OSError as error:
                raise ClientError(
                    f"{error.filename} cannot be deleted ({error.strerror})."
                ) from error

    def _read_if_sound(self, path: Path, kind: type[files.Kind]) -> files.Kind | None:
        """For files that are only a convenience, where damage is no reason to stop."""
        self.damage.pop(path, None)
        try:
            return files.read(path, kind)
        except files.DamagedFileError as error:
            self.damage[path] = str(error)
            return None

    def _preferences_path(self) -> Path:
        return self._own_path("people")

    def _own_path(self, topic: str) -> Path:
        return self.folder / topic / f"{file_name(self.origin)}.json"

    def _key_path(self, server: str, name: str) -> Path:
        return self.folder / "keys" / server / f"{file_name(name_key(name))}.json"

    def _secret_path(self, purpose: str) -> Path:
        return self.folder / "secrets" / f"{file_name(purpose)}.json"

    def _server_path(self, server: KnownServer) -> Path:
        return self.folder / "servers" / f"{file_name(str(server.address))}.json"


def file_name(text: str) -> str:
    """Safe on every file system, whatever `text` holds."""
    return sha256(text.encode(errors="replace")).hexdigest()[:32]
