"""The standard streams, made to behave on Windows as they do elsewhere."""

import io
import os
import sys
from typing import BinaryIO


def take_input() -> BinaryIO:
    """Standard input, for a thread to wait on. The null device takes its place.

    On Windows a waiting read holds up every other use of its pipe, and a DLL that loads, such as
    numpy's, or a child process that starts, looks at standard input (CPython issue 78961).
    """
    if sys.stdin is None:
        # It was closed at the start, so its number belongs to something else by now.
        return io.FileIO(os.devnull)
    own = os.dup(0)
    with io.FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    # Unlike FileIO, this reads a Windows console as UTF-8.
    return os.fdopen(own, "rb")


def prepare_output(*, errors: str) -> None:
    """`errors`: what becomes of a character that the encoding lacks, as for `str.encode`."""
    # Windows gives a pipe or a file a code page, which lacks most names and the QR code's blocks.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=errors)
