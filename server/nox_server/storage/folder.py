"""The data folder: the files in it, its lock, and keeping them from other users."""

import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from nox_server.settings import FolderInUseError, StartError
from nox_server.storage.failures import NO_ROOM, explain

log = logging.getLogger(__name__)

DATABASE_FILE = "nox.sqlite3"
LOCK_FILE = "server.lock"
ERRORS_FILE = "errors.log"
KEY_FILES = ("tls.pem", "web.pem", "ssh_host_key")
"""A backup holds these."""
OWN_FILES = (
    *(DATABASE_FILE + suffix for suffix in ("", "-wal", "-shm", "-journal")),
    *KEY_FILES,
    LOCK_FILE,
    ERRORS_FILE,
    "control.json",
)


def claim_folder(folder: Path) -> AbstractContextManager[object]:
    """Keep other servers out of `folder`. The system frees the lock if this process dies."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(folder / LOCK_FILE, blocking=False, mode=0o600).acquire()
    except Timeout as error:
        raise FolderInUseError(
            f"Another nox-server is using {folder}; stop it, or give this one its own --data."
        ) from error
    except OSError as error:
        if error.errno in NO_ROOM:
            raise StartError(explain(error, folder)) from error
        raise StartError(
            f"Cannot use {folder} for data ({error.strerror}); choose another with --data."
        ) from error


def borrow_folder(folder: Path) -> AbstractContextManager[object]:
    """Lock `folder` for a command. That may run as root, whose lock file would bar the server."""
    if sys.platform != "win32":
        with suppress(OSError):
            (folder / LOCK_FILE).touch(mode=0o600, exist_ok=False)
            owner = (folder / DATABASE_FILE).stat()
            os.lchown(folder / LOCK_FILE, owner.st_uid, owner.st_gid)
    return claim_folder(folder)


def make_private(folder: Path) -> None:
    """Close the server's files to other users. The folder may have other uses, and is left."""
    for path in (folder / name for name in OWN_FILES):
        try:
            if path.exists() and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except OSError as error:
            log.warning("Other users can read %s, and that cannot be changed: %s.", path, error)


def safe_place(target: Path, folder: Path, example: str) -> Path:
    """Where a command may write the file that the operator has named."""
    place = Path(os.path.realpath(target))
    if place.exists() and not place.is_file():
        raise StartError(f"{target} is not a file; name one, such as {example}.")
    # Some disks ignore case.
    in_a_data_folder = place.parent.samefile(folder) or (place.parent / LOCK_FILE).exists()
    if (in_a_data_folder and place.name.lower() in OWN_FILES) or any(
        place == (folder / name).resolve() for name in OWN_FILES
    ):
        raise StartError(f"{target} is one of a server's own files; give another name.")
    return place


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yields an empty file of mode 0600, which replaces `path` once it is whole and on disk."""
    descriptor, name = tempfile.mkstemp(".tmp", f"{path.name}.", path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield draft
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # The new name has to reach the disk too. Windows cannot open a folder.
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
