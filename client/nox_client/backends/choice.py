"""Picks what a login leads to."""

from nox_client.backends.backend import Backend, Login
from nox_client.backends.game_file import GameFile
from nox_client.backends.remote import RemoteServer
from nox_client.backends.solo import Solo
from nox_client.backends.tutor import Tutor
from nox_client.profile.profile import Profile


def backend_for(login: Login, profile: Profile) -> Backend | None:
    """None while there is a server to choose."""
    if login.record is not None:
        return GameFile(login.record)
    if login.mode == "tutorial":
        return Tutor(profile)
    if login.mode == "puzzles":
        from nox_client.backends.puzzles import Puzzles

        return Puzzles(profile)
    if login.mode == "solo":
        return Solo(login, profile)
    return login.address and RemoteServer(login, profile)
