"""What a situation is made of, and the pieces that several places share."""

from typing import Literal, NamedTuple

from nox_client.language import Words, _, one_of
from nox_client.session.client import Client
from nox_client.wording import company

Tone = Literal["text", "muted", "accent", "good", "bad"]


class Status(NamedTuple):
    place: tuple[Words, ...]
    """The later parts are left out first."""
    flag: Words = ""
    tone: Literal["muted", "badge", "alarm", "good"] = "muted"


class Advice(NamedTuple):
    first: Words = ""
    second: Words = ""
    first_tone: Tone = "text"
    second_tone: Tone = "muted"


class Situation(NamedTuple):
    status: Status
    advice: Advice = Advice()
    changes_in: float | None = None
    """Seconds until a clock in it reads otherwise."""


def you_are(client: Client) -> Words:
    return "" if client.login.watch else _("You are {name}", name=client.name)


def way_in(client: Client) -> Words:
    """For a screen that the whole room looks at."""
    invitation = client.lobby.invitation if client.login.watch else None
    return _("To play: {ways}", ways=one_of(company.ways_in(invitation))) if invitation else ""


def next_second(*left: float | None) -> float | None:
    return min((each % 1 for each in left if each), default=None)
