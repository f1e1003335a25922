"""The client's folder: names, the key to each name on each server, and the servers it has met."""

import errno
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, Self

from filelock import FileLock, Timeout
from msgspec.structs import replace
from platformdirs import user_data_path

from nox_client.errors import ClientError
from nox_client.language import Words, _
from nox_client.profile import files
from nox_client.profile.files import Own
from nox_protocol.game.record import Digest
from nox_protocol.wire.address import Address
from nox_protocol.wire.requests import Practise
from nox_protocol.wire.text import name_key

_BOTS = "bots"
_SECRETS_KEPT = 100
# A write takes milliseconds, so after this the other client is suspended.
_LOCK_SECONDS = 3


class Preferences(files.Personal, frozen=True):
    FOLDER = "people"
    TITLE = _("Your settings")
    TOPIC = "settings"

    name: str | None = None
    light: bool = False
    newcomer: bool = True
    muted: tuple[str, ...] = ()
    motion: bool = True
    bell: bool = True
    language: str | None = None
    """None for that of the device."""
    muted_people: dict[str, str] = {}  # noqa: RUF012 - msgspec copies it
    """Whom a name in `muted` has turned out to mean, by "server/person"."""
    plan: Practise = Practise("standard", ("easy", "medium", "hard"))
    """The settings of the latest game against bots."""
    solo_server: str | None = None
    """The private server's id."""
    other_games: dict[str, str | None] = {}  # noqa: RUF012 - msgspec copies it
    """The folders and ids of the private servers that the person had at other addresses."""

    def merged(self, other: Self) -> Self:
        usual = Preferences()
        chosen = {
            field: getattr(other, field)
            for field in ("name", "light", "newcomer", "motion", "bell", "language", "plan")
            if getattr(self, field) == getattr(usual, field)
        }
        muted = tuple(sorted({*self.muted, *other.muted}))
        people, games = other.muted_people | self.muted_people, other.other_games | self.other_games
        return replace(self, **chosen, muted=muted, muted_people=people, other_games=games)

    def shorter(self) -> Self:
        return self.unmuted({max(self.muted, key=len)})

    def unmuted(self, names: set[str]) -> Self:
        people = {who: name for who, name in self.muted_people.items() if name not in names}
        muted = tuple(name for name in self.muted if name not in names)
        return replace(self, muted=muted, muted_people=people)


class Key(files.Stored, frozen=True):
    """The way back to one name on one server."""

    name: str
    token: str
    seal: str | None = None
    seated: bool = False


class Machine(files.Stored, frozen=True):
    """An address that people ssh from, or this machine's own keyboard."""

    person: str
    """Who played there last."""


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
        """The address that the person has come from by SSH."""
        self.person = file_name(origin)
        """Whose files are read. Several people may share an account."""
        self.certainty: Literal["guess", "usual", "said"] = "usual"
        """Whether it is the person who last played from `origin`, or has given their name."""
        self.damage: dict[Path, Words] = {}
        """What is wrong with each file that was done without. None of them is overwritten."""
        self.unsaved: dict[Path, Words] = {}
        """Why the latest save of each file failed."""
        self.warn: Callable[[Words], object] = lambda reason: None
        """Called with the reason whenever a save fails and nothing is raised."""
        self._waiting: dict[Path, list[Callable[[Any], Any]]] = {}
        self._tidied = False

    @staticmethod
    def of_this_user() -> "Profile":
        origin = os.environ.get("SSH_CONNECTION", "").partition(" ")[0]
        if chosen := os.environ.get("NOX_PROFILE"):
            return Profile(Path(chosen), origin)
        try:
            return Profile(user_data_path("nox-cardgame", appauthor=False) / "client", origin)
        except RuntimeError as error:
            raise ClientError(_("This user has no home folder; set NOX_PROFILE to one.")) from error

    @staticmethod
    def for_bots() -> "Profile":
        """Apart, so that a bot's name does not become its owner's."""
        return Profile(Profile.of_this_user().folder / _BOTS)

    def of(self, person: str) -> "Profile":
        other = Profile(self.folder, self.origin)
        other.person = person
        return other

    def usual_person(self) -> str:
        """With no note, the id is that of the address at which the person first played."""
        machine = file_name(self.origin)
        with suppress(ClientError):
            if noted := files.read(self.folder / "machines" / f"{machine}.json", Machine):
                return noted.person
        return machine

    def note_machine(self, machine: str) -> None:
        files.write(self.folder / "machines" / f"{machine}.json", Machine(self.person))

    def offset(self, moment: float) -> int | None:
        """The person's zone, in seconds east of UTC. None if they may be far from this machine."""
        is_far = self.origin and "TZ" not in os.environ
        return None if is_far else time.localtime(moment).tm_gmtoff

    def preferences(self) -> Preferences:
        return self._with_changes(Preferences)

    def prefer(self, **changes: object) -> None:
        self.change(Preferences, lambda preferences: replace(preferences, **changes))

    def own(self, kind: type[Own]) -> Own:
        """The person's file of a kind, such as their results."""
        try:
            return self._with_changes(kind)
        except ClientError as too_new:
            self.damage[self.own_path(kind)] = too_new.text
            return self._apply_waiting(kind())

    def own_path(self, kind: type[files.Personal]) -> Path:
        return self.folder / kind.FOLDER / f"{self.person}.json"

    def problem_with_own(self, kind: type[Own]) -> Words | None:
        """Why `own` last found nothing in a file that is there."""
        return self.damage.get(self.own_path(kind))

    def change(self, kind: type[Own], change: Callable[[Own], Own]) -> Own:
        """Apply a pure function to the file as it is now, whichever client wrote it last.

        A change that cannot be saved holds for this run, and is tried again with the next.
        """
        path = self.own_path(kind)
        if change(before := self.own(kind)) == before:
            return before
        self._waiting.setdefault(path, []).append(change)
        with self._telling_failure(path, kind.TITLE), self.writing():
            files.write(path, self._apply_waiting(files.read(path, kind) or kind()))
            del self._waiting[path]
        return self.own(kind)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps the other clients from writing. Raises OSError."""
        files.make_private_folder(self.folder)
        lock = FileLock(self.folder / "writing.lock", mode=0o600)
        try:
            lock.acquire(_LOCK_SECONDS, poll_interval=0.002)
        except Timeout as error:
            raise OSError(errno.EBUSY, _("another nox-client is stuck writing there")) from error
        try:
            if not self._tidied:
                self._tidied = True
                for folder in (self.folder, *self.folder.glob("*/"), *self.folder.glob("keys/*/")):
                    # The bots' profile lies within, and has a lock of its own.
                    if folder.name != _BOTS:
                        files.delete_drafts(folder)
            yield
        finally:
            lock.release()

    @property
    def solo_folder(self) -> Path:
        """The private server's data. Of several, one with an unfinished game comes first."""
        return self.folder / "solo" / next(self._saved_games(), self.person)

    def has_solo_game(self) -> bool:
        return any(self._saved_games())

    def note_solo_server(self, server: str) -> None:
        if (folder := self.solo_folder.name) == self.person:
            self.prefer(solo_server=server)
        else:
            self.prefer(other_games=self.preferences().other_games | {folder: server})

    def _saved_games(self) -> Iterator[str]:
        """Told by the private servers' keys, so that they need not be started."""
        own = self.preferences()
        for folder, server in ({self.person: own.solo_server} | own.other_games).items():
            # With no key to go by there may well be a game, and nothing should replace it unasked.
            seated = [key.seated for key in self.keys(server)] if server else []
            if (self.folder / "solo" / folder).exists() and (not seated or any(seated)):
                yield folder

    def key(self, server: str, name: str) -> Key | None:
        return files.read(self._key_path(server, name), Key)

    def keys(self, server: str) -> Iterator[Key]:
        for path in files.named_in(self.folder / "keys" / server):
            if key := self._read_if_sound(path, Key):
                yield key

    def has_key(self, name: str) -> bool:
        """To any server."""
        return any(self._key_path(each.name, name).exists() for each in self.folder.glob("keys/*"))

    def save_key(self, server: str, key: Key) -> None:
        with self.writing():
            files.write(self._key_path(server, key.name), key)

    def delete_key(self, server: str, name: str) -> None:
        self._key_path(server, name).unlink(missing_ok=True)

    def note_seat(self, server: str, name: str, *, seated: bool) -> None:
        """In the key as it is stored, which another client may have renewed."""
        path = self._key_path(server, name)
        with self._telling_failure(path, _("The note of your seat")), self.writing():
            if key := files.read(path, Key):
                files.write(path, replace(key, seated=seated))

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

    def device(self, server: str) -> str:
        """What tells `server` that two names are used on the same machine."""
        return self.secret(f"device {server} {self.origin}")

    def secret(self, purpose: str) -> str:
        """32 random bytes in hexadecimal, the same for the same purpose while they can be kept."""
        if kept := self.kept_secret(purpose):
            with suppress(OSError):
                # The ones that have gone unused for longest are deleted.
                os.utime(self._secret_path(purpose))
            return kept
        path, secret = self._secret_path(purpose), Secret(secrets.token_hex(32))
        with self._telling_failure(path, _("A login or shuffle secret")), self.writing():
            secret = files.read(path, Secret) or secret
            files.write(path, secret)
            with suppress(OSError):
                by_age = sorted(files.named_in(path.parent), key=os.path.getmtime)
                for old in by_age[:-_SECRETS_KEPT]:
                    old.unlink()
        return secret.randomness

    def servers(self) -> list[KnownServer]:
        """Latest visit first. Damage is an error here, because these hold the TLS pins."""
        paths = files.named_in(self.folder / "servers")
        known = [server for path in paths if (server := files.read(path, KnownServer))]
        return sorted(known, key=lambda server: -server.visited)

    def save_server(self, server: KnownServer) -> None:
        with self.writing():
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
                    _(
                        "{path} cannot be deleted ({cause}).",
                        path=str(error.filename),
                        cause=files.cause_of(error),
                    )
                ) from error

    @contextmanager
    def _telling_failure(self, path: Path, title: Words) -> Iterator[None]:
        """For what is no reason to stop a game. A failure is told, not raised."""
        self.unsaved.pop(path, None)
        try:
            yield
        except OSError as error:
            self.unsaved[path] = _(
                "{what} cannot be saved in {folder} ({cause}).",
                what=title,
                folder=str(self.folder),
                cause=files.cause_of(error),
            )
            self.warn(self.unsaved[path])
        except ClientError as unreadable:
            self.damage[path] = unreadable.text
            self.warn(_("{what} cannot be saved: {reason}", what=title, reason=self.damage[path]))

    def _with_changes(self, kind: type[Own]) -> Own:
        return self._apply_waiting(self._read_if_sound(self.own_path(kind), kind) or kind())

    def _apply_waiting(self, stored: Own) -> Own:
        for change in self._waiting.get(self.own_path(type(stored)), ()):
            stored = change(stored)
        return stored

    def _read_if_sound(self, path: Path, kind: type[files.Kind]) -> files.Kind | None:
        """For files that are only a convenience, where damage is no reason to stop."""
        self.damage.pop(path, None)
        try:
            return files.read(path, kind)
        except files.DamagedFileError as error:
            self.damage[path] = error.text
            return None

    def _key_path(self, server: str, name: str) -> Path:
        return self.folder / "keys" / server / f"{file_name(name_key(name))}.json"

    def _secret_path(self, purpose: str) -> Path:
        return self.folder / "secrets" / f"{file_name(purpose)}.json"

    def _server_path(self, server: KnownServer) -> Path:
        return self.folder / "servers" / f"{file_name(str(server.address))}.json"


def file_name(text: str) -> str:
    """Safe on every file system, whatever `text` holds."""
    return sha256(text.encode(errors="replace")).hexdigest()[: files.NAME_DIGITS]
