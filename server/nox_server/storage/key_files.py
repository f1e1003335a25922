"""Keys that are made on first start and kept in the data folder."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from nox_server.settings import StartError
from nox_server.storage.failures import NO_ROOM, explain
from nox_server.storage.folder import KEY_FILES, atomic_write

T = TypeVar("T")


def load_key(path: Path, make: Callable[[], bytes], read: Callable[[Path], T]) -> T:
    """Read the key at `path`. If it is missing it is first written, whole or not at all."""
    assert path.name in KEY_FILES, "a backup would leave this key out"
    try:
        if not path.exists():
            with atomic_write(path) as draft:
                draft.write_bytes(make())
        return read(path)
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            raise StartError(explain(error, path)) from error
        if isinstance(error, PermissionError):
            raise StartError(f"This user may not use {path}; check its owner.") from error
        raise StartError(
            f"{path} cannot be used ({error}); restore it, or delete it to make a new one."
        ) from error
