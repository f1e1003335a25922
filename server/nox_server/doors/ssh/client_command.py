"""How a guest's client is started. Of what the guest says, only a name and a locale get in."""

import os
import sys

from nox_protocol.wire.address import Address

LARGEST = (400, 150)
"""Columns and lines. The client's memory grows with the size of its screen."""
EXIT_SECONDS = 1.5
# All that the client inherits: what Python needs to find it.
_INHERITED = ("PATH", "HOME", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "LD_LIBRARY_PATH")
PYTHON = (sys.executable, "-P", "-X", "utf8", "-m")


def client_arguments(game: Address, name: str) -> list[str]:
    # With the equals sign, a name that looks like a flag is still a name.
    return ["--guest", f"--name={name}", str(game)]


def client_environment(ticket: str, home: str, **choices: str) -> dict[str, str]:
    return inherited_environment() | choices | {"NOX_TICKET": ticket, "NOX_PROFILE": home}


def inherited_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}
