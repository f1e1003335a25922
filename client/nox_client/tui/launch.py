"""Runs the full-screen interface, and leaves the terminal as it found it."""

import sys

from nox_client.net.connection import Login
from nox_client.profile.profile import Profile
from nox_client.tui.app import NoxApp

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b]2;\x1b\\\x1b[23;2t"


def run_full_screen(login: Login, profile: Profile) -> None:
    app = NoxApp(login, profile)
    print(_SAVE_TITLE, end="", file=sys.stderr, flush=True)
    try:
        app.run()
    finally:
        print(_RESTORE_TITLE, end="", file=sys.stderr, flush=True)
    if app.failure is not None:
        raise app.failure
