"""Draws a lobby for nobody, so that the guests who are forked afterwards find the work done.

It leaves parsed stylesheets, compiled patterns, filled caches and specialised bytecode.
"""

import asyncio

from textual.pilot import Pilot

from nox_client.backends.backend import Login
from nox_client.profile.guest import GuestProfile
from nox_client.session.client import Client
from nox_client.tui.app import NoxApp
from nox_protocol.wire.people import Crowd, Person


def rehearse() -> None:
    client = Client(Login(mode="none"), GuestProfile())
    client.place, client.name = client.lobby, "Guest"
    client.lobby.crowd = Crowd(2, (Person("Guest"), Person("Host")))
    app = NoxApp(client)
    # `app.run` would leave its loop open, and every guest would share the loop's descriptors.
    asyncio.run(app.run_async(headless=True, size=(80, 24), auto_pilot=_leave))
    if app.failure is not None:
        raise app.failure


async def _leave(pilot: Pilot[object]) -> None:
    await pilot.pause()
    pilot.app.exit()
