"""Picks what a login leads to."""

from nox_client.happenings import Source
from nox_client.net.connection import Connection
from nox_client.profile.profile import Profile
from nox_client.solo import Solo
from nox_client.tutorial import Tutor
from nox_client.visit import Login


def source_for(login: Login, profile: Profile) -> Source:
    if login.mode == "tutorial":
        return Tutor(profile)
    return Solo(login, profile) if login.mode == "solo" else Connection(login, profile)
