"""Runs the full-screen interface."""

import os
import sys

from nox_client.session.client import Client
from nox_client.tui.app import NoxApp


def run(client: Client) -> None:
    # An empty NO_COLOR means nothing, but Textual would turn every colour grey for it.
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    app = NoxApp(client)
    if sys.platform == "win32":
        from nox_client.tui.compat.windows_driver import ConsoleDriver

        app.driver_class = ConsoleDriver
    else:
        from nox_client.tui.compat.driver import TerminalDriver

        TerminalDriver.ascii = client.reader.encoding != "utf-8"
        app.driver_class = TerminalDriver
    app.run()
    # On the screen a long path may have been cut off.
    for problem in (client.profile.damage | client.profile.unsaved).values():
        print(client.language.plain(problem), file=sys.stderr)
    if app.failure is not None:
        raise app.failure
