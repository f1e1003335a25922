"""Small private JSON files that carry a version and are replaced whole or not at all.

Reading needs no lock. Whoever writes holds the profile's, so any draft that they find is dead.
"""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Self, TypeVar

import msgspec

from nox_client.errors import ClientError
from nox_client.language import Words, _
from nox_protocol.wire.message import Topic

VERSION = 1
NAME_DIGITS = 32
_DRAFTS = "tmp????????.tmp"


class Stored(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION


class Personal(Stored, frozen=True):
    """One file for each person, which begins with every field at its default."""

    FOLDER: ClassVar[str]
    TITLE: ClassVar[Words]
    """As the subject of a sentence."""
    TOPIC: ClassVar[Topic]
    """Its name on the server, for a guest."""

    def merged(self, other: Self) -> Self:
        """With what the same person has in another file. Doing it twice changes nothing."""
        raise NotImplementedError

    def shorter(self) -> Self:
        """Without the entry that matters least."""
        raise NotImplementedError


class DamagedFileError(ClientError):
    pass


Kind = TypeVar("Kind", bound=Stored)
Own = TypeVar("Own", bound=Personal)


def read(path: Path, kind: type[Kind]) -> Kind | None:
    try:
        # An editor on Windows may have added a byte order mark.
        text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(text, type=Stored).version > VERSION:
            raise ClientError(
                _("{path} is from a newer nox-client; upgrade this one to use it.", path=str(path))
            )
        return msgspec.json.decode(text, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        raise DamagedFileError(
            _(
                "{path} cannot be read ({cause}); fix or delete it.",
                path=str(path),
                cause=cause_of(error),
            )
        ) from error


def cause_of(error: Exception) -> Words:
    """In the system's own words, without the number and the path."""
    return (isinstance(error, OSError) and error.strerror) or str(error)


def write(path: Path, stored: Stored) -> None:
    write_bytes(path, msgspec.json.format(msgspec.json.encode(stored)) + b"\n")


def write_bytes(path: Path, content: bytes) -> None:
    make_private_folder(path.parent)
    # mkstemp makes the file readable by its owner alone.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def named_in(folder: Path, suffix: str = ".json") -> list[Path]:
    """Those named by a hash or an id. Finders, editors and sync tools leave others."""
    return sorted(folder.glob("[0-9a-f]" * NAME_DIGITS + suffix))


def delete_drafts(folder: Path) -> None:
    """Those of a client that was killed as it wrote."""
    for draft in list(folder.glob(_DRAFTS)):
        with suppress(OSError):
            draft.unlink()


def make_private_folder(folder: Path) -> None:
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
