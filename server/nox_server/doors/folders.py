"""Each SSH guest's temporary folder, named so that those left by a killed door can be found."""

import os
import shutil
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path


def guest_folder(data: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=_prefix(data), ignore_cleanup_errors=True)


def remove_guest_folders(data: Path) -> None:
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_prefix(data)}*"):
            shutil.rmtree(folder, ignore_errors=True)


def _prefix(data: Path) -> str:
    # Only one server runs on a data folder, so these are never another server's guests.
    return f"nox-guest-{sha256(os.fsencode(data.resolve())).hexdigest()[:12]}-"
