"""The page at the web door, for a client that runs behind one."""

import os
import sys
from contextlib import suppress

import msgspec

# The page shows any other line as text. Nothing that a person types can hold this character.
_MESSAGE = b"\x1e"


def is_there() -> bool:
    return "NOX_BROWSER" in os.environ


def is_touched() -> bool:
    return os.environ.get("NOX_BROWSER") == "touch"


def tell(message: object) -> None:
    # Textual puts a stand-in of its own in the place of sys.stdout.
    if is_there() and sys.__stdout__ is not None:
        with suppress(OSError):
            sys.__stdout__.buffer.write(_MESSAGE + msgspec.json.encode(message) + b"\n")
            sys.__stdout__.buffer.flush()
