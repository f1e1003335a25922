"""Picks what a login leads to."""

from nox_client.backends.backend import Source
from nox_client.backends.remote import RemoteServer
from nox_client.backends.solo import Solo
from nox_client.backends.tutor import Tutor
from nox_client.profile.profile import Profile
from nox_client.session.options import Login


def source_for(login: Login, profile: Profile) -> Source:
    if login.mode == "tutorial":
        return Tutor(profile)
    return Solo(login, profile) if login.mode == "solo" else RemoteServer(login, profile)
