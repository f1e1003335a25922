"""Small private JSON files that carry a version and are replaced whole or not at all.

Each has one purpose and is never edited in place, so several clients need no lock to share them.
"""

import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec

from nox_client.errors import ClientError

VERSION = 1


class Stored(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION


class DamagedFileError(ClientError):
    pass


Kind = TypeVar("Kind", bound=Stored)


def read(path: Path, kind: type[Kind]) -> Kind | None:
    try:
        # An editor on Windows may have added a byte order mark.
        text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(text, type=Stored).version > VERSION:
            raise ClientError(f"{path} is from a newer nox-client; upgrade this one to use it.")
        return msgspec.json.decode(text, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise DamagedFileError(f"{path} cannot be read ({cause}); fix or delete it.") from error


def write(path: Path, stored: Stored) -> None:
    make_private_folder(path.parent)
    # mkstemp makes the file readable by its owner alone.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(msgspec.json.format(msgspec.json.encode(stored)) + b"\n")
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def make_private_folder(folder: Path) -> None:
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
